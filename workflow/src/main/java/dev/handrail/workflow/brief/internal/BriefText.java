package dev.handrail.workflow.brief.internal;

import static java.util.Objects.requireNonNullElse;

import dev.handrail.core.brief.Brief;
import dev.handrail.workflow.brief.internal.domain.Domains;
import dev.handrail.workflow.brief.internal.notes.Notes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A brief as markdown, and the way back from that to its items. */
public final class BriefText {
    private static final String EXPLORED = "From a look through the notes";
    private static final String FOR_AUDIENCE = "For the audience";
    private static final Pattern ITEM =
            Pattern.compile("(?m)^\\h*+(?:[-*+]|\\d{1,3}\\.) (.*+(?:\\n\\h++(?![-*+] )\\S.*+){0,50}+)");
    private static final Pattern CITATION =
            Pattern.compile("\\(`([^`\\n]{1,300}):(\\d{1,9})`\\)|\\(([^`()\\n]{1,300}\\.\\w++):(\\d{1,9})\\)");
    private static final Pattern FOLDER = Pattern.compile(Pattern.quote(Notes.BRIEF_MARK) + "(.+) -->");

    private BriefText() {}

    public static String markdown(Brief brief) {
        StringBuilder text =
                new StringBuilder("# " + escaped(brief.title()) + "\n\n" + escaped(brief.summary()) + "\n");
        for (Brief.Section section : brief.sections()) {
            text.append("\n## ")
                    .append(escaped(section.title()))
                    .append("\n\n")
                    .append(section.items().isEmpty() && section.leftOut() == 0 ? "Nothing in the notes.\n" : "");
            section.items()
                    .forEach(item -> text.append("- " + escaped(Domains.withoutKnownLabel(item.text())) + " (`"
                            + item.source() + ":" + item.lineNumber() + "`)\n"));
            text.append(section.leftOut() == 0 ? "" : "\n" + section.leftOut() + " more left out.\n");
        }
        brief.exploration()
                .ifPresent(found -> text.append("\n## " + EXPLORED + "\n\n")
                        .append(escaped(found))
                        .append('\n'));
        brief.formatted()
                .ifPresent(written -> text.append("\n## " + FOR_AUDIENCE + "\n\n")
                        .append(escaped(written))
                        .append('\n'));
        return text + "\n" + Notes.BRIEF_MARK + brief.folder().replace("-->", "") + " -->";
    }

    public static List<Brief.Item> itemsIn(String markdown) {
        // What follows the sections is prose, which cites nothing.
        String sections = markdown.split("(?m)^## (?:" + EXPLORED + "|" + FOR_AUDIENCE + ")$", 2)[0];
        return ITEM.matcher(sections)
                .results()
                .flatMap(item -> itemsOf(item.group(1).replaceAll("\\s+", " ")))
                .toList();
    }

    /** One for each of its citations. With none, it is an item with no source, for the check to report. */
    private static Stream<Brief.Item> itemsOf(String bullet) {
        String text =
                CITATION.matcher(bullet).replaceAll("").replace("\\<", "<").strip();
        return CITATION.matcher(bullet).find()
                ? CITATION.matcher(bullet)
                        .results()
                        .map(found -> new Brief.Item(
                                text,
                                requireNonNullElse(found.group(1), found.group(3)),
                                Integer.parseInt(requireNonNullElse(found.group(2), found.group(4)))))
                : Stream.of(new Brief.Item(text, "", 0));
    }

    public static Optional<String> findFolder(String markdown) {
        return FOLDER.matcher(markdown).results().map(found -> found.group(1)).reduce((first, last) -> last);
    }

    private static String escaped(String text) {
        return text.replace("<", "\\<");
    }
}
