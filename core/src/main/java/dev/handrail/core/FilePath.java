package dev.handrail.core;

import java.util.List;

/**
 * A file's name as Handrail cites it: relative to the project's root, with {@code /} on every platform. A file from a
 * folder outside the project starts with {@code ~/} or is absolute.
 */
public record FilePath(String value) implements Comparable<FilePath> {
    public FilePath {
        if (value.isEmpty()) {
            throw new IllegalArgumentException("a file path cannot be empty");
        }
    }

    /** The part after the last {@code /}. */
    public String name() {
        return value.substring(value.lastIndexOf('/') + 1);
    }

    /** The parts before the {@link #name()}, outermost first. */
    public List<String> folders() {
        List<String> parts = List.of(value.split("/", -1));
        return parts.subList(0, parts.size() - 1);
    }

    @Override
    public int compareTo(FilePath other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
