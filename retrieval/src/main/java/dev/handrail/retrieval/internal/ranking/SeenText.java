package dev.handrail.retrieval.internal.ranking;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Remembers what a reply already says, so that a copy of it elsewhere does not take another passage's place. */
final class SeenText {
    private static final int SHINGLE_WORDS = 3;
    private static final double MOSTLY = 0.9;

    private final Set<Long> shingles = new HashSet<>();

    /** Whether nearly all of a text's wording has been seen. One with a number of its own is no copy: it may disagree. */
    boolean repeats(String text) {
        Wording wording = new Wording(text);
        long seen = wording.shingles.stream().filter(shingles::contains).count();
        return seen > 0 && seen >= MOSTLY * wording.shingles.size() && shingles.containsAll(wording.decisive);
    }

    void add(String text) {
        Wording wording = new Wording(text);
        shingles.addAll(wording.shingles);
        shingles.addAll(wording.decisive);
    }

    /** A text as hashes of each three words in a row, without its headings, case, markup or line breaks. */
    private static final class Wording {
        private static final int MIN_BODY_CHARS = 30;
        private static final Set<String> NEGATIONS =
                Set.of("not", "no", "never", "t", "avoid", "always", "must", "may");

        final List<Long> shingles = new ArrayList<>();
        /** The shingles that end in a number or in a word that turns a rule around. */
        final List<Long> decisive = new ArrayList<>();

        Wording(String text) {
            String underHeadings = text.lines()
                    .dropWhile(line -> line.isBlank() || line.startsWith("#"))
                    .collect(joining("\n"));
            // A bare "Yes." means nothing without its heading.
            String body = underHeadings.length() < MIN_BODY_CHARS ? text : underHeadings;
            long[] recent = new long[SHINGLE_WORDS];
            for (int start = 0, end = 0; start < body.length(); start = ++end) {
                while (end < body.length() && Character.isLetterOrDigit(body.charAt(end))) {
                    end++;
                }
                if (end > start) {
                    String word = body.substring(start, end).toLowerCase(Locale.ROOT);
                    System.arraycopy(recent, 1, recent, 0, SHINGLE_WORDS - 1);
                    recent[SHINGLE_WORDS - 1] = word.hashCode();
                    long shingle = (recent[0] * 1_000_003 + recent[1]) * 1_000_003 + recent[2];
                    shingles.add(shingle);
                    if (Character.isDigit(word.charAt(0)) || NEGATIONS.contains(word)) {
                        decisive.add(shingle);
                    }
                }
            }
        }
    }
}
