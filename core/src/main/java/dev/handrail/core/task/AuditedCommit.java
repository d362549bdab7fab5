package dev.handrail.core.task;

import java.util.Optional;

/**
 * Whether a commit, as it stands, was verified.
 *
 * @param rerun the new run, if one was asked for
 */
public record AuditedCommit(String sha, String subject, Trailer trailer, Optional<Verification> rerun) {
    /** What its {@code Handrail-Tree} trailer says. */
    public enum Trailer {
        MATCHES,
        /** It names another tree, as after an amend or a rebase. */
        DIFFERS,
        MISSING
    }

    /** A new run counts above any trailer. */
    public boolean isVerified() {
        return rerun.map(Verification::passed).orElse(trailer == Trailer.MATCHES);
    }
}
