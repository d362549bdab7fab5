package dev.handrail.core.rule;

import static java.util.Objects.requireNonNull;

/** One rule as its source keeps it. Handrail parses it again only if it is not equal to the one it had before. */
public interface RuleDocument {
    /**
     * A file name, with {@code /} between folders, which decides the format: {@code .md} for markdown with front
     * matter, {@code .yaml} or {@code .json} for a mapping with {@code id} and {@code rule}.
     */
    String name();

    /** Called when the document is new, and whenever its rule is served. Throws if it cannot be read. */
    String text() throws Exception;

    static RuleDocument of(String name, String text) {
        record Held(String name, String text) implements RuleDocument {}
        return new Held(requireNonNull(name), requireNonNull(text));
    }
}
