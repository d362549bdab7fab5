package dev.handrail.core.brief;

/** What the notes say to one item. The check compares words, and understands nothing. */
public sealed interface CitationCheck {
    Brief.Item item();

    /** The cited line supports it. */
    record Holds(Brief.Item item) implements CitationCheck {}

    /** Another line does. */
    record Moved(Brief.Item item, String source, int lineNumber) implements CitationCheck {}

    /** No line does. */
    record Broken(Brief.Item item, String reason) implements CitationCheck {}
}
