package dev.handrail.cli.internal.setup;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Handrail's part of a text file, between two marks that each have a line to themselves. */
record Block(String begin, String end) {
    static final Block MARKDOWN = new Block("<!-- handrail:begin -->", "<!-- handrail:end -->");
    static final Block HASH_COMMENTS = named("");

    /** One of several in a file that has {@code #} for comments. */
    static Block named(String name) {
        return new Block(("# handrail:begin " + name).strip(), ("# handrail:end " + name).strip());
    }

    boolean isIn(String text) {
        return find(begin, text, 0).isPresent();
    }

    String around(String body) {
        return begin + "\n" + body.strip() + "\n" + end + "\n";
    }

    /** At the end, or if it is there and {@code refreshes}, where it is. */
    String put(String text, String body, boolean refreshes) {
        if (isIn(text)) {
            return refreshes ? before(text) + around(body) + after(text) : text;
        }
        return text + (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n") + around(body);
    }

    String remove(String text) {
        return isIn(text) ? before(text).replaceFirst("\n\n\\z", "\n") + after(text) : text;
    }

    /** Empty if it is not there. */
    String bodyIn(String text) {
        return isIn(text) ? text.substring(beginIn(text).end(), endIn(text).start()) : "";
    }

    /** Ends the block where the body first has this, so that what follows is the user's again. */
    String endingAt(Pattern foreign, String text) {
        String body = bodyIn(text);
        return foreign.matcher(body)
                .results()
                .findFirst()
                .map(found -> before(text)
                        + around(body.substring(0, found.start()))
                        + body.substring(found.start())
                        + after(text))
                .orElse(text);
    }

    private String before(String text) {
        return text.substring(0, beginIn(text).start());
    }

    private String after(String text) {
        return text.substring(endIn(text).end());
    }

    private MatchResult beginIn(String text) {
        return find(begin, text, 0).orElseThrow();
    }

    private MatchResult endIn(String text) {
        return find(end, text, beginIn(text).end())
                .orElseThrow(() -> new LeftAlone("it has '" + begin + "' but no '" + end + "'"));
    }

    private static Optional<MatchResult> find(String mark, String text, int from) {
        return Pattern.compile("(?m)^\\h*" + Pattern.quote(mark) + "\\h*$\\n?")
                .matcher(text)
                .results()
                .filter(found -> found.start() >= from)
                .findFirst();
    }
}
