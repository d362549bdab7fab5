package dev.handrail.core.brief;

import dev.handrail.core.HandrailException;
import java.util.List;

/**
 * Makes briefs of a project's notes. Safe to share between threads. Notes are read at each call, and nothing is written.
 *
 * <p>Not for implementing: later releases add methods.
 */
public interface Briefs {
    /**
     * Writes a brief. Notes that hold nothing for it, or nothing on its focus, give an empty one that says so.
     *
     * @throws HandrailException if the folder is not in the project or has no notes, or a model fails with fallback off
     */
    Brief write(BriefRequest request);

    /** Says of each item, in order, whether the line that it cites supports it. Sources are from the folder. */
    List<CitationCheck> check(String folder, List<Brief.Item> items);
}
