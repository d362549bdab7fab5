package dev.handrail.core.brief;

import dev.handrail.core.HandrailException;
import java.util.List;

/** Finds the lines of notes that bear on a focus. Safe to share. */
@FunctionalInterface
public interface EvidenceSearch {
    /**
     * Scores each line, in order, from 0 for one that has nothing to do with the focus to 1.
     *
     * @throws HandrailException if its model or its store cannot be used
     */
    List<Double> score(String focus, List<String> lines);
}
