package dev.handrail.core;

import static java.util.Objects.requireNonNull;

/** Something wrong with one file, which did not stop the others from being read. */
public record Problem(FilePath file, String reason) {
    public Problem {
        requireNonNull(file);
        requireNonNull(reason);
    }

    @Override
    public String toString() {
        return file + ": " + reason;
    }
}
