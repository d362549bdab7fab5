package dev.handrail.retrieval.internal.markdown;

import java.util.regex.Pattern;

/** Reduces a short piece of markdown to the words that a reader would say. */
final class Markup {
    private static final Pattern SILENT = Pattern.compile(
            "(?<=\\])\\([^()\\n]{0,500}+\\)" // a link's target
                    + "|https?://\\S++"
                    + "|\\{[#:][^}\\n]{0,100}+}" // a heading's anchor
                    + "|(?i:</?(?:a|b|i|p|br|em|div|img|span|code|sub|sup|strong|table|t[rdh]|details|summary)"
                    + "\\b[^<>]{0,500}+>)");
    private static final Pattern DECORATION =
            Pattern.compile("(?m)^[ \\t]*+(?:#{1,6}|>|[-+] \\[[ xX]]|[-+])(?= )|[-=~_]{3,}+|[|\\p{So}\\uFE0F]");
    private static final Pattern MARKS = Pattern.compile("[*`\\[\\]]");
    private static final Pattern INLINE_MARKS = Pattern.compile("\\*\\*|[`\\[\\]]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\u00A0]++");

    private Markup() {}

    /** What the embedding model reads: its window is short, and every mark would take a token of it. */
    static String prose(String markdown) {
        String spoken =
                DECORATION.matcher(SILENT.matcher(markdown).replaceAll("")).replaceAll(" ");
        return oneLine(MARKS.matcher(spoken).replaceAll(""));
    }

    /** A heading as it is displayed. */
    static String title(String markdown) {
        return oneLine(
                INLINE_MARKS.matcher(SILENT.matcher(markdown).replaceAll("")).replaceAll(""));
    }

    private static String oneLine(String text) {
        return SPACES.matcher(text).replaceAll(" ").strip();
    }
}
