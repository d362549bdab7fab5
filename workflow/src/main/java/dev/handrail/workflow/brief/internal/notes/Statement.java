package dev.handrail.workflow.brief.internal.notes;

import static java.util.Objects.requireNonNullElse;

import dev.handrail.core.FilePath;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a note says: an item of a list, a row of a table, or a line or a wrapped sentence of prose.
 *
 * @param text without its bullet, box or emphasis
 * @param cells of a row, by their columns' headers
 */
public record Statement(
        String source,
        int line,
        int lastLine,
        String text,
        Form form,
        Box box,
        boolean isStruck,
        Map<String, String> cells,
        Setting setting) {
    private static final Pattern LABEL = Pattern.compile(
            "[^\\p{L}\\[]{0,4}(?:\\[([\\p{L} -]{1,25})]:?|(\\p{L}[\\p{L} '/-]{0,30}?)(?: ?#?\\d{1,2})?(?: ?\\([^)]{0,30}\\))?(?::(?!\\d|/)| +(?:[\u2013\u2014]|-{1,2}>?|=>) )|(\\p{Lu}{3,}+)(?= )) *+");

    /** How it is written. */
    public enum Form {
        ITEM,
        /** An item below another that is no heading. */
        DETAIL,
        ROW,
        /** The first prose below a heading. */
        OPENING,
        PROSE,
        QUOTE
    }

    /** Its checkbox. */
    public enum Box {
        NONE,
        OPEN,
        TICKED
    }

    /**
     * What stands above a statement.
     *
     * @param topics the headings that it falls under, the nearest first. The file's title is among them only if nothing else is
     * @param trail every heading since the last rule or the last real heading, those above that, and the title; the nearest first
     */
    public record Setting(List<String> topics, List<String> trail, Optional<When> when) {}

    /** Such as {@code Risk} in {@code Risk: ...}; empty if it has none. */
    public String label() {
        Matcher label = LABEL.matcher(text);
        if (form != Form.ROW && label.lookingAt()) {
            return requireNonNullElse(
                            label.group(1), requireNonNullElse(label.group(2), String.valueOf(label.group(3))))
                    .strip();
        }
        return "";
    }

    /** The emoji that it starts with; empty if there is none. */
    public String symbol() {
        int first = text.codePointAt(0);
        return Character.getType(first) == Character.OTHER_SYMBOL ? Character.toString(first) : "";
    }

    /** What follows its label. */
    public String body() {
        return form == Form.ROW ? text : withoutLabel(text);
    }

    public static String withoutLabel(String text) {
        Matcher label = LABEL.matcher(text);
        return label.lookingAt() ? text.substring(label.end()) : text;
    }

    public String citation() {
        return source + ":" + line;
    }

    /** The file's name in words, as in {@code Director Week 14}. */
    public String title() {
        String words = new FilePath(source)
                .name()
                .replaceFirst("\\.\\w+$", "")
                .replaceAll("[_-]", " ")
                .toLowerCase(Locale.ROOT);
        return Pattern.compile("(?<!\\p{L})\\p{L}")
                .matcher(words)
                .replaceAll(first -> first.group().toUpperCase(Locale.ROOT));
    }

    /** Its headings, its columns' headers and its file's name. */
    public String surroundings() {
        return String.join(". ", setting.topics()) + ". " + String.join(". ", cells.keySet()) + ". "
                + setting.trail().get(setting.trail().size() - 1) + ". " + title();
    }

    /** Whether it was written after another, as far as anybody can tell. Where nobody can, it may have been. */
    public boolean mayFollow(Statement other) {
        int days = setting.when()
                .flatMap(own -> other.setting.when().map(own::daysAfter))
                .orElse(0);
        return days == 0 ? !source.equals(other.source) || line > other.line : days > 0;
    }

    /** No two start on one line. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Statement it && line == it.line && source.equals(it.source);
    }

    @Override
    public int hashCode() {
        return 31 * source.hashCode() + line;
    }
}
