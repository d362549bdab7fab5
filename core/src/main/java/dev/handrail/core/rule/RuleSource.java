package dev.handrail.core.rule;

/**
 * A place that rules come from. Handrail calls a source from one thread at a time. Unless it {@linkplain #isLocal() is
 * local}, that is a background thread, and Handrail keeps its last good answer on disk to serve while it is down.
 */
public interface RuleSource {
    /** A short name for replies. It must hold no secret. */
    String name();

    /**
     * Gives all of the source's rules. It should set its own time-out, and end when its thread is interrupted.
     *
     * @param last its previous answer, perhaps from an earlier process, or {@link RuleBundle#EMPTY}. Return it if
     *     nothing has changed
     * @throws Exception if the source cannot be read; the message is shown to the user
     */
    RuleBundle fetch(RuleBundle last) throws Exception;

    /** Where it points, such as a URL. A copy that was kept for another location is not served. */
    default String location() {
        return name();
    }

    /** What sort of source replies call it. */
    default RuleOrigin.Kind kind() {
        return RuleOrigin.Kind.CUSTOM;
    }

    /** Whether it answers at once, so that it can be asked during every call and needs no copy. */
    default boolean isLocal() {
        return false;
    }
}
