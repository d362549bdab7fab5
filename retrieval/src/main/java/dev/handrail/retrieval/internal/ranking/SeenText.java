package dev.handrail.retrieval.internal.ranking;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Remembers what a reply already says, so that a copy of it elsewhere does not take another passage's place. */
final class SeenText {
    private static final double MOSTLY = 0.9;
    private static final int MIN_BODY_CHARS = 30;
    private static final long PRIME = 1_000_003;
    private static final Set<Long> TURNING_WORDS = Stream.of(
                    "not", "no", "never", "t", "avoid", "always", "must", "may")
            .map(word -> hash(word, 0, word.length()))
            .collect(Collectors.toUnmodifiableSet());

    /** A hash of each three words in a row, whatever their case, markup or line breaks. */
    private final Set<Long> seen = new HashSet<>(2_048);

    /**
     * Remembers a text, unless nearly all of its wording has been seen. One that differs in a number, or in a word that
     * turns a rule around, is no copy: the reader needs to see that the two disagree.
     */
    boolean addIfNew(String text) {
        List<Long> fresh = new ArrayList<>();
        boolean disagrees = false;
        int words = 0;
        long last = 0;
        long lastButOne = 0;
        for (int start = bodyStart(text), end = start; start < text.length(); start = ++end) {
            while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
                end++;
            }
            if (end > start) {
                long word = hash(text, start, end);
                long shingle = (lastButOne * PRIME + last) * PRIME + word;
                if (!seen.contains(shingle)) {
                    fresh.add(shingle);
                    disagrees = disagrees || Character.isDigit(text.charAt(start)) || TURNING_WORDS.contains(word);
                }
                lastButOne = last;
                last = word;
                words++;
            }
        }
        boolean isNew = words == 0 || disagrees || words - fresh.size() < MOSTLY * words;
        if (isNew) {
            seen.addAll(fresh);
        }
        return isNew;
    }

    /** Copies often stand under other headings, so those are left out. But a bare "Yes." needs its heading. */
    private static int bodyStart(String text) {
        int start = 0;
        while ((text.startsWith("#", start) || text.startsWith("\n", start)) && text.indexOf('\n', start) >= 0) {
            start = text.indexOf('\n', start) + 1;
        }
        return text.length() - start < MIN_BODY_CHARS ? 0 : start;
    }

    private static long hash(String text, int start, int end) {
        long hash = 0;
        for (int at = start; at < end; at++) {
            hash = hash * 131 + Character.toLowerCase(text.charAt(at));
        }
        return hash;
    }
}
