package dev.handrail.core.task;

import dev.handrail.core.FilePath;
import java.util.List;
import java.util.Optional;

/** How an attempt to commit ended. */
public sealed interface CommitResult {
    /**
     * The commit was made.
     *
     * @param message as it was given, without the trailers
     * @param stat git's summary of the changes
     * @param verification the run that passed. It is empty only for AgentOps's {@code repo_commit}, where there is no command
     * @param notices changes that were left out, such as those outside the root
     */
    record Committed(
            String sha,
            String message,
            String tree,
            List<FileChange> changes,
            String stat,
            Optional<Verification> verification,
            List<String> notices)
            implements CommitResult {
        public Committed {
            changes = List.copyOf(changes);
            notices = List.copyOf(notices);
        }
    }

    /**
     * No commit was made, and the working files and the index are as they were.
     *
     * @param explanation the cause and the next step
     * @param files those that it is about
     */
    record Refused(Reason reason, String explanation, List<FilePath> files, Optional<Verification> verification)
            implements CommitResult {
        public Refused {
            files = List.copyOf(files);
        }
    }

    /** Why a commit was refused. Later releases may add more. */
    enum Reason {
        NOTHING_TO_COMMIT,
        /** A merge, a rebase or their like is unfinished. */
        OPERATION_IN_PROGRESS,
        /** A new file looks like a secret or is very large, or a submodule has changes of its own. */
        UNSAFE_FILE,
        NEEDS_APPROVAL,
        /** A workflow that forbids commits is not complete. */
        WORKFLOW_OPEN,
        /** Only some of the changes were asked for, and a scratch checkout is not allowed. */
        OTHER_CHANGES,
        VERIFY_FAILED,
        CONTENT_CHANGED,
        /** A hook, signing, or git itself said no. */
        GIT_FAILED
    }
}
