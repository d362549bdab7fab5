package dev.handrail.workflow.brief.internal.sort;

import dev.handrail.workflow.brief.internal.domain.Domain;
import dev.handrail.workflow.brief.internal.notes.Statement;

/** A statement in its section. */
public record Sorted(Statement statement, Domain.Part section, Ground ground) {
    /** Why it is there, from the weakest reason to the strongest. */
    public enum Ground {
        CUE(0),
        PLACE(0.1),
        LABEL(0.2);

        /** The share by which it raises a line's rank. */
        public final double bonus;

        Ground(double bonus) {
            this.bonus = bonus;
        }
    }
}
