package dev.handrail.core.search;

import java.util.List;

/** Tells which of many short texts, such as the descriptions of rules, are about a task. Safe to share. */
@FunctionalInterface
public interface TextMatcher {
    /**
     * Ranks the texts, and leaves out those that do not fit. It is quickest when given the same list again.
     *
     * @return positions in {@code texts}, the best fit first
     */
    List<Integer> fitting(String task, List<String> texts);
}
