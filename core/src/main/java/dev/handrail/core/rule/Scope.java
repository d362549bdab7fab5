package dev.handrail.core.rule;

import java.util.List;
import java.util.Optional;

/**
 * When a rule applies.
 *
 * @param folder the folder, from the root, outside which it never applies and where its globs start; empty for the root
 * @param globs as written; kept even where the {@code trigger} ignores them
 * @param language as written; commas separate several
 * @param context a project or domain that must be asked for by name
 */
public record Scope(
        Trigger trigger, String folder, List<String> globs, Optional<String> language, Optional<String> context) {
    /** What brings a rule in. */
    public enum Trigger {
        ALWAYS,
        /** A file that matches its globs. */
        FILES,
        /** Its language or context, or a task that its description fits. */
        ON_REQUEST,
        /** Only a task that names it, as in {@code @name}. */
        MANUAL
    }

    public Scope {
        globs = List.copyOf(globs);
    }

    /** Whether it is a core rule: one that applies whatever files are in play, within its context if it has one. */
    public boolean isAlways() {
        return trigger == Trigger.ALWAYS && folder.isEmpty();
    }
}
