package dev.handrail.core.workflow;

import dev.handrail.core.HandrailException;
import dev.handrail.core.Problem;
import dev.handrail.core.task.Waiting;
import java.util.List;

/**
 * A project's workflows and their sessions. Safe to share between threads, and to use from several processes at once.
 *
 * <p>Not for implementing: later releases add methods.
 */
public interface Workflows {
    WorkflowListing list();

    /**
     * Starts a session, or returns the open one of this workflow and target. It keeps the definition as it is now.
     *
     * @param target a file or folder in the project, which need not exist yet
     * @throws HandrailException if the name is unknown, or the definition has a mistake or a change that nobody approved
     */
    Session start(String workflow, String target, Value.Fields options);

    /** Starts with no options. */
    default Session start(String workflow, String target) {
        return start(workflow, target, Value.Fields.NONE);
    }

    /**
     * Reads a session.
     *
     * @throws HandrailException if there is none, or it has expired or is damaged
     */
    Session session(String id);

    /** Those that have not expired, the one that moved last first. */
    List<Session> sessions();

    /** Says of each session file that cannot be used why not. Such a file is kept. */
    List<Problem> damagedSessions();

    /**
     * Runs the gate of the current phase, and moves on if all of it holds. Of two callers who pass one gate, the second
     * gets an exception.
     *
     * @throws HandrailException if that is not the current phase
     */
    GateResult complete(String id, int phase, Value.Fields evidence, Waiting waiting);

    /**
     * Gives a session up, or sets a damaged one aside.
     *
     * @throws HandrailException if it holds commits back, until a person has approved this
     */
    void abandon(String id);
}
