package dev.handrail.core.task;

import java.util.List;
import java.util.Optional;

/**
 * One piece of work.
 *
 * @param notes the latest twenty, oldest first
 * @param totalNotes how many the log has
 * @param nextStep stands until it is replaced
 * @param userIntent what the user last said that they want
 * @param outcome the summary of a task that is done, or what a blocked one waits for
 */
public record Task(
        String id,
        String title,
        Status status,
        List<String> notes,
        int totalNotes,
        Optional<String> nextStep,
        Optional<String> userIntent,
        Optional<String> outcome) {
    /** A blocked task opens again at its next note. */
    public enum Status {
        OPEN,
        BLOCKED,
        DONE
    }

    public Task {
        notes = List.copyOf(notes);
    }
}
