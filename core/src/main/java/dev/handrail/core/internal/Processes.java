package dev.handrail.core.internal;

import java.util.List;

/** Ends processes together with all that they started. */
public final class Processes {
    private Processes() {}

    /** The tree is listed first, because a child whose parent has died is no longer anybody's descendant. */
    public static void killTree(ProcessHandle top) {
        List<ProcessHandle> descendants = top.descendants().toList();
        top.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
