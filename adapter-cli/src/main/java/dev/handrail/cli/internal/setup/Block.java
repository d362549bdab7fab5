package dev.handrail.cli.internal.setup;

/** Handrail's part of a text file, between two marks. */
enum Block {
    MARKDOWN("<!-- handrail:begin -->", "<!-- handrail:end -->"),
    HASH_COMMENTS("# handrail:begin", "# handrail:end");

    private final String begin;
    private final String end;

    Block(String begin, String end) {
        this.begin = begin;
        this.end = end;
    }

    boolean isIn(String text) {
        return text.contains(begin);
    }

    String around(String body) {
        return begin + "\n" + body.strip() + "\n" + end + "\n";
    }

    /** At the end, or if it is there and {@code refreshes}, where it is. */
    String put(String text, String body, boolean refreshes) {
        if (isIn(text)) {
            return refreshes ? text.substring(0, text.indexOf(begin)) + around(body) + after(text) : text;
        }
        return text + (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n") + around(body);
    }

    String remove(String text) {
        if (!isIn(text)) {
            return text;
        }
        String before = text.substring(0, text.indexOf(begin));
        return before.substring(0, before.length() - (before.endsWith("\n\n") ? 1 : 0)) + after(text);
    }

    private String after(String text) {
        int at = text.indexOf(end, text.indexOf(begin));
        if (at < 0) {
            throw new LeftAlone("it has '" + begin + "' but no '" + end + "'");
        }
        return text.substring(at + end.length()).replaceFirst("^\n", "");
    }
}
