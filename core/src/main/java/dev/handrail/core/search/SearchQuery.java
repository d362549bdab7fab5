package dev.handrail.core.search;

import static java.util.Objects.requireNonNull;

import dev.handrail.core.HandrailException;
import java.util.ArrayList;
import java.util.List;

/** A question in plain text, with limits and filters. No character in it is an operator. Immutable. */
public final class SearchQuery {
    public static final int DEFAULT_RESULTS = 5;
    public static final int DEFAULT_CHARS = 5_000;

    private static final int MAX_LENGTH = 10_000;
    private static final int MAX_PHRASINGS = 5;
    private static final int MAX_RESULTS = 50;
    private static final int MIN_CHARS = 100;
    private static final int MAX_CHARS = 200_000;

    private final List<String> phrasings;
    private final int maxResults;
    private final int maxChars;
    private final SearchFilter filter;

    private SearchQuery(Builder builder) {
        phrasings = List.copyOf(builder.phrasings);
        maxResults = builder.maxResults;
        maxChars = builder.maxChars;
        filter = builder.filter;
    }

    /** Starts a query of up to 10,000 characters. */
    public static Builder builder(String text) {
        return new Builder().alsoPhrased(text);
    }

    /** The query, followed by its further phrasings. */
    public List<String> phrasings() {
        return phrasings;
    }

    public int maxResults() {
        return maxResults;
    }

    public int maxChars() {
        return maxChars;
    }

    public SearchFilter filter() {
        return filter;
    }

    /** The same query with another filter. */
    public SearchQuery withFilter(SearchFilter other) {
        Builder builder =
                new Builder().maxResults(maxResults).maxChars(maxChars).filter(other);
        phrasings.forEach(builder::alsoPhrased);
        return builder.build();
    }

    /** Each method throws a {@link HandrailException} at once if its value is out of bounds. */
    public static final class Builder {
        private final List<String> phrasings = new ArrayList<>();
        private int maxResults = DEFAULT_RESULTS;
        private int maxChars = DEFAULT_CHARS;
        private SearchFilter filter = SearchFilter.NONE;

        private Builder() {}

        /** Adds another wording of the same question, up to five. A passage may match any of them. */
        public Builder alsoPhrased(String text) {
            if (text.isBlank()) {
                throw HandrailException.invalidArgument("The query is empty. Ask a question, or give a few words.");
            }
            if (text.length() > MAX_LENGTH) {
                throw HandrailException.invalidArgument(
                        "The query has " + text.length() + " characters; the limit is " + MAX_LENGTH + ". Shorten it.");
            }
            if (phrasings.size() > MAX_PHRASINGS) {
                throw HandrailException.invalidArgument(
                        "A query takes at most " + MAX_PHRASINGS + " further phrasings.");
            }
            phrasings.add(text.strip());
            return this;
        }

        /** The most passages to return, from 1 to 50. */
        public Builder maxResults(int count) {
            maxResults = within("The number of results", count, 1, MAX_RESULTS);
            return this;
        }

        /** The most characters of content in all passages together, from 100 to 200,000. */
        public Builder maxChars(int count) {
            maxChars = within("The character budget", count, MIN_CHARS, MAX_CHARS);
            return this;
        }

        public Builder filter(SearchFilter filter) {
            this.filter = requireNonNull(filter);
            return this;
        }

        public SearchQuery build() {
            return new SearchQuery(this);
        }

        private static int within(String what, int value, int min, int max) {
            if (value < min || value > max) {
                throw HandrailException.invalidArgument(
                        what + " must be from " + min + " to " + max + ", but is " + value + ".");
            }
            return value;
        }
    }
}
