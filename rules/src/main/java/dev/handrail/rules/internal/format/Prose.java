package dev.handrail.rules.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of markdown that lie outside code. */
public final class Prose {
    private static final Pattern FENCE = Pattern.compile("\\s*+(`{3,}+|~{3,}+)([^`]*+)");
    private static final Pattern CODE_SPAN = Pattern.compile("``[^`]*+``|`[^`]*+`");
    private static final Pattern IMPORT = Pattern.compile("(?<![^\\s(*_\"'])@((?:\\\\ |[^\\s@]){1,1000}+)");
    private static final Pattern TRAILING_PUNCTUATION = Pattern.compile("(?:#.*|[.,;:!?)*_\"']+)$");

    private Prose() {}

    /** Without the HTML comments that start a line. One that is never closed stays. */
    public static String withoutComments(String markdown) {
        if (!markdown.contains("<!--")) {
            return markdown;
        }
        int lastClose = markdown.lastIndexOf("-->");
        StringBuilder kept = new StringBuilder();
        Fences fences = new Fences();
        for (int at = 0; at < markdown.length(); ) {
            int lineEnd = markdown.indexOf('\n', at);
            String line = markdown.substring(at, lineEnd < 0 ? markdown.length() : lineEnd + 1);
            if (!fences.isCode(line) && at < lastClose && line.stripLeading().startsWith("<!--")) {
                at = markdown.indexOf("-->", at) + "-->".length();
                at += markdown.startsWith("\n", at) ? 1 : 0;
            } else {
                kept.append(line);
                at += line.length();
            }
        }
        return kept.toString();
    }

    /** Each word after an {@code @}, in order. It is an import if it names a file. */
    public static List<String> mentions(String markdown) {
        Fences fences = new Fences();
        List<String> mentions = new ArrayList<>();
        for (String line : withoutComments(markdown).split("\n", 0)) {
            if (!fences.isCode(line)) {
                IMPORT.matcher(CODE_SPAN.matcher(line).replaceAll("`"))
                        .results()
                        .map(found ->
                                TRAILING_PUNCTUATION.matcher(found.group(1)).replaceFirst(""))
                        .forEach(word -> mentions.add(word.replace("\\ ", " ")));
            }
        }
        return mentions.stream().filter(word -> !word.isEmpty()).distinct().toList();
    }

    /** Follows fenced code, when given each line in turn. */
    private static final class Fences {
        private String open = "";

        boolean isCode(String line) {
            Matcher fence = FENCE.matcher(line);
            if (!fence.matches()) {
                return !open.isEmpty();
            }
            if (open.isEmpty()) {
                open = fence.group(1);
            } else if (fence.group(1).startsWith(open) && fence.group(2).isBlank()) {
                open = "";
            }
            return true;
        }
    }
}
