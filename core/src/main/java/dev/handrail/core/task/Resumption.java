package dev.handrail.core.task;

import java.util.List;
import java.util.Optional;

/**
 * Where the work stands.
 *
 * @param task the open one, or else the one that ended last
 * @param changes since the last commit, untracked files included
 * @param lastFailure the failing part of the latest verify or commit, if that failed
 * @param lastCommit its short id and its subject
 * @param notices what could not be looked at, and events of the log that were stepped over
 */
public record Resumption(
        Optional<Task> task,
        List<FileChange> changes,
        Optional<String> lastFailure,
        Pass lastPass,
        Optional<String> lastCommit,
        List<String> notices) {
    /** What the verify command's passes are worth now. */
    public enum Pass {
        /** It has passed on exactly the present content. */
        HOLDS,
        /** It has passed, but on other content. */
        OUTDATED,
        NONE
    }

    public Resumption {
        changes = List.copyOf(changes);
        notices = List.copyOf(notices);
    }
}
