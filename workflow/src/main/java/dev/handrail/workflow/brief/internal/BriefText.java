package dev.handrail.workflow.brief.internal;

import static java.util.Objects.requireNonNullElse;

import dev.handrail.core.brief.Brief;
import dev.handrail.workflow.brief.internal.domain.Domains;
import dev.handrail.workflow.brief.internal.notes.Notes;
import dev.handrail.workflow.brief.internal.notes.Statement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A brief as markdown, and the way back from that to its items. */
public final class BriefText {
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
                    .forEach(item -> text.append("- " + escaped(withoutSectionLabel(item.text())) + " (`"
                            + item.source() + ":" + item.lineNumber() + "`)\n"));
            text.append(section.leftOut() == 0 ? "" : "\n" + section.leftOut() + " more left out.\n");
        }
        brief.exploration()
                .ifPresent(found -> text.append("\n## From a look through the notes\n\n")
                        .append(escaped(found))
                        .append('\n'));
        brief.formatted()
                .ifPresent(written -> text.append("\n## For the audience\n\n")
                        .append(escaped(written))
                        .append('\n'));
        return text + "\n" + Notes.BRIEF_MARK + brief.folder().replace("-->", "") + " -->";
    }

    public static List<Brief.Item> itemsIn(String markdown) {
        return ITEM.matcher(markdown)
                .results()
                .map(item -> item.group(1).replaceAll("\\s+", " "))
                .flatMap(item -> CITATION.matcher(item)
                        .results()
                        .map(found -> new Brief.Item(
                                CITATION.matcher(item)
                                        .replaceAll("")
                                        .replace("\\<", "<")
                                        .strip(),
                                requireNonNullElse(found.group(1), found.group(3)),
                                Integer.parseInt(requireNonNullElse(found.group(2), found.group(4))))))
                .toList();
    }

    public static Optional<String> findFolder(String markdown) {
        return FOLDER.matcher(markdown).results().map(found -> found.group(1)).reduce((first, last) -> last);
    }

    /** Below "Wins", "Win:" says nothing. A person's name before a colon does. */
    static String withoutSectionLabel(String text) {
        return Domains.isKnownLabel(text.replaceFirst("(?s):.*", "")) ? Statement.withoutLabel(text) : text;
    }

    private static String escaped(String text) {
        return text.replace("<", "\\<");
    }
}
