package dev.handrail.core.rule;

import java.util.Optional;

/**
 * The source that a rule came from.
 *
 * @param revision what the source called this state of itself: the commit for git, the ETag for HTTP
 */
public record RuleOrigin(String source, Kind kind, Optional<String> revision) {
    /** The sorts of source. Later releases may add more. */
    public enum Kind {
        PROJECT,
        /** The user's home folder. */
        PERSONAL,
        FOLDER,
        GIT,
        HTTP,
        DATABASE,
        CUSTOM
    }
}
