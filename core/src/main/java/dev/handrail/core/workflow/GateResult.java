package dev.handrail.core.workflow;

import java.util.List;

/** How an attempt to complete a phase ended. */
public sealed interface GateResult {
    /** The session afterwards. */
    Session session();

    /** All that was looked at, whether it holds or not. */
    List<Finding> findings();

    /** The session has moved on. */
    record Passed(Session session, List<Finding> findings) implements GateResult {
        public Passed {
            findings = List.copyOf(findings);
        }
    }

    /** The session is where it was, and none of the evidence was accepted. */
    record Refused(Session session, List<Finding> findings, String nextStep) implements GateResult {
        public Refused {
            findings = List.copyOf(findings);
        }

        public List<Finding> missing() {
            return findings.stream().filter(finding -> !finding.holds()).toList();
        }
    }
}
