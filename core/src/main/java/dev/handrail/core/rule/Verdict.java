package dev.handrail.core.rule;

/**
 * Whether a rule applies to some {@link Work}.
 *
 * @param reason a phrase such as {@code src/a.ts matches *.ts}
 */
public record Verdict(Rule rule, Outcome outcome, String reason) {
    /** What to do with the rule. */
    public enum Outcome {
        APPLIES,
        /** It applies, and the client puts it before its agent by itself. */
        ALREADY_LOADED,
        DOES_NOT_APPLY
    }
}
