package dev.handrail.workflow.gate.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of markdown as a task list needs: its lines, and which are headings or code. */
final class Markdown {
    private static final Pattern HEADING = Pattern.compile(" {0,3}(#{1,6}) +(.*)");
    private static final Pattern FENCE = Pattern.compile("\\s*+(```+|~~~+).*");

    /** A line. Its level is 0 unless it is a heading. */
    record Line(String text, int level, String title, boolean isCode) {}

    private Markdown() {}

    static List<Line> lines(String markdown) {
        List<Line> lines = new ArrayList<>();
        String open = "";
        for (String text : markdown.replace('\u00A0', ' ').split("\n", 0)) {
            Matcher fence = FENCE.matcher(text);
            Matcher heading = HEADING.matcher(text);
            boolean isCode = fence.matches() || !open.isEmpty();
            if (fence.matches() && fence.group(1).startsWith(open)) {
                open = open.isEmpty() ? fence.group(1) : "";
            }
            lines.add(
                    !isCode && heading.matches()
                            ? new Line(
                                    text,
                                    heading.group(1).length(),
                                    heading.group(2).replace("**", "").strip(),
                                    false)
                            : new Line(text, 0, "", isCode));
        }
        return lines;
    }
}
