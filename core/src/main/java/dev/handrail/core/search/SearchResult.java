package dev.handrail.core.search;

import java.util.List;

/**
 * What a search found.
 *
 * @param passages best first; no two overlap or repeat each other
 * @param omitted hits that ranked high enough but did not fit the character budget
 * @param notices why the search was less than it could be, and what to do about it
 */
public record SearchResult(
        List<Passage> passages,
        List<Chunk> omitted,
        RetrievalMethod method,
        Confidence confidence,
        List<String> notices) {
    public SearchResult {
        passages = List.copyOf(passages);
        omitted = List.copyOf(omitted);
        notices = List.copyOf(notices);
    }
}
