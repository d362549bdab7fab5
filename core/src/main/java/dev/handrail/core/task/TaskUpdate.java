package dev.handrail.core.task;

import dev.handrail.core.HandrailException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an agent has to say of its task. Each text has at most 20,000 characters.
 *
 * @param text the goal, the note, what blocks the task, or its summary. Only a note that sets something else, and a
 *     summary, may be empty
 */
public record TaskUpdate(Action action, String text, Optional<String> nextStep, Optional<String> userIntent) {
    private static final int MAX_CHARS = 20_000;

    /** What happened. */
    public enum Action {
        START,
        NOTE,
        BLOCK,
        DONE
    }

    public TaskUpdate {
        nextStep = nextStep.filter(step -> !step.isBlank());
        userIntent = userIntent.filter(intent -> !intent.isBlank());
        if (Stream.of(text, nextStep.orElse(""), userIntent.orElse("")).anyMatch(it -> it.length() > MAX_CHARS)) {
            throw HandrailException.invalidArgument(
                    "A task's text has at most " + MAX_CHARS + " characters. Shorten it.");
        }
    }

    public static TaskUpdate of(Action action, String text) {
        return new TaskUpdate(action, text, Optional.empty(), Optional.empty());
    }

    public TaskUpdate withNextStep(String step) {
        return new TaskUpdate(action, text, Optional.of(step), userIntent);
    }

    public TaskUpdate withUserIntent(String intent) {
        return new TaskUpdate(action, text, nextStep, Optional.of(intent));
    }
}
