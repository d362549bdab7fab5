package dev.handrail.core.rule;

import dev.handrail.core.FilePath;

/** Something wrong with a rule's file or with a source, which did not stop the others from being read. */
public record RuleProblem(FilePath file, Severity severity, String reason) {
    /** Whether a problem should fail a build. */
    public enum Severity {
        /** Something that the author meant agents to get does not reach them. */
        ERROR,
        /** The rule is served, but perhaps not as its author thinks. */
        WARNING
    }

    public static RuleProblem error(FilePath file, String reason) {
        return new RuleProblem(file, Severity.ERROR, reason);
    }

    public static RuleProblem warning(FilePath file, String reason) {
        return new RuleProblem(file, Severity.WARNING, reason);
    }

    @Override
    public String toString() {
        return file + ": " + reason;
    }
}
