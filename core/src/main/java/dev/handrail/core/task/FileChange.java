package dev.handrail.core.task;

import dev.handrail.core.FilePath;

/** How a file differs from the last commit. */
public record FileChange(FilePath file, Kind kind) {
    /** A renamed file is one that was deleted and one that was added. */
    public enum Kind {
        ADDED,
        MODIFIED,
        DELETED
    }
}
