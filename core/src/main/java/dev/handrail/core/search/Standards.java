package dev.handrail.core.search;

import dev.handrail.core.FilePath;
import dev.handrail.core.HandrailException;
import dev.handrail.core.LineRange;
import java.util.List;

/**
 * A project's markdown, searchable. Safe to share between threads. Nothing here writes into the project.
 *
 * <p>Not for implementing: later releases add methods.
 */
public interface Standards {
    /**
     * Finds the few passages that answer a query, best first. Every passage is read from disk during the call, so none
     * is ever stale. A query with no answer gives an empty or a {@linkplain Confidence#LOW low-confidence} result.
     */
    SearchResult search(SearchQuery query);

    /** Searches with the default limits and no filter. */
    default SearchResult search(String query) {
        return search(SearchQuery.builder(query).build());
    }

    /** The files of the corpus, in the order of their names. */
    List<FilePath> files();

    /**
     * Reads a whole file of the corpus.
     *
     * @throws HandrailException if the corpus has no such file; no other file can be read this way
     */
    Excerpt read(FilePath file);

    /** Reads some lines of a file. A range that runs past the end stops there; one that starts past it is an error. */
    Excerpt read(FilePath file, LineRange lines);

    /**
     * Reads a section with its subsections.
     *
     * @param heading its text or its anchor in any case, or a path such as {@code Git > Hooks}
     */
    Excerpt read(FilePath file, String heading);

    /**
     * Brings the index up to date, vectors included, and returns when that is done. Works while other processes use
     * the same index. Vectors are saved one by one, so an interrupted run loses none.
     */
    IndexReport index(Progress progress);

    /** Indexes without reporting progress. */
    default IndexReport index() {
        return index((done, total) -> {});
    }

    /** Hears how far indexing has come. Called on the thread that asked for it. */
    @FunctionalInterface
    interface Progress {
        void advanced(int passagesDone, int passagesInAll);
    }
}
