package dev.handrail.core.task;

import dev.handrail.core.HandrailException;
import java.util.List;
import java.util.Optional;

/**
 * The work in one working tree: what is being done, whether it passes, and committing it. Safe to share between threads,
 * and to use from several processes at once.
 *
 * <p>Not for implementing: later releases add methods.
 */
public interface Tasks {
    /** Records what the agent did. When this returns, the record survives a kill or a power cut. */
    Task update(TaskUpdate update);

    /** The open task, or else the one that ended last. */
    Optional<Task> findLatest();

    /** All that a new agent needs to go on. Changes nothing in the project or its repository. */
    Resumption resume();

    /**
     * Runs the verify command, or joins a run of it on the same content. Interrupting the thread cancels the run.
     *
     * @throws HandrailException if there is no such command, or it cannot be started
     */
    Verification verify(Waiting waiting);

    /** As {@link #verify}, with the longer release check. Its pass does not stand in for the other's. */
    Verification verifyRelease(Waiting waiting);

    /**
     * Commits exactly the content that the verify command has passed, running it first unless it has already.
     *
     * @param files the files or folders to commit, from the root; none for every change
     */
    CommitResult commit(String message, List<String> files, Waiting waiting);

    /** Says of each commit in a range, such as {@code main..HEAD}, whether its trailer names its own tree. Newest first. */
    List<AuditedCommit> audit(String range);

    /** As {@link #audit}, but trusts no trailer: it runs the verify command of the range's base on each commit. */
    List<AuditedCommit> reverify(String range, Waiting waiting);
}
