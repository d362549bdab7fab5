package dev.handrail.core.workflow;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One run of a workflow. It shows nothing of the phases that are still to come.
 *
 * @param source the file that defined the workflow when it started, or {@code built in}
 * @param target from the root; {@code .} for the root itself
 * @param passed the gates so far, in order
 * @param phase the one to work on; empty unless it is open
 */
public record Session(
        String id,
        String workflow,
        String source,
        String target,
        Status status,
        int totalPhases,
        List<Gate> passed,
        Optional<Phase> phase,
        Instant created,
        Instant updated) {
    /** Only an open session can move on. */
    public enum Status {
        OPEN,
        COMPLETE,
        ABANDONED
    }

    /**
     * A gate that was passed.
     *
     * @param evidence all that was given, with {@code outputs} for later phases
     */
    public record Gate(int phase, String name, Instant time, Value.Fields evidence, List<Finding> findings) {
        public Gate {
            findings = List.copyOf(findings);
        }
    }

    public Session {
        passed = List.copyOf(passed);
    }

    /** One more than the number of phases when it is complete. */
    public int currentPhase() {
        return passed.size() + 1;
    }
}
