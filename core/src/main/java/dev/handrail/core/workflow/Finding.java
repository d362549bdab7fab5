package dev.handrail.core.workflow;

/**
 * What a gate made of one piece of evidence, or of one check.
 *
 * @param subject the evidence's name, or what was checked
 * @param detail the value, what was seen, or what is wrong and how to mend it
 */
public record Finding(String subject, boolean holds, Basis basis, String detail) {
    /** On whose word it rests. */
    public enum Basis {
        /** Handrail saw it. */
        OBSERVED,
        /** The agent said so, and Handrail checked only its form. */
        CLAIMED,
        /** A person's, given with {@code handrail approve}. */
        APPROVED
    }

    public static Finding observed(String subject, boolean holds, String detail) {
        return new Finding(subject, holds, Basis.OBSERVED, detail);
    }
}
