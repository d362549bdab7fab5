package dev.handrail.core.search;

import dev.handrail.core.FilePath;
import dev.handrail.core.LineRange;

/**
 * One answer to a search: a chunk that matched, grown into the text around it.
 *
 * @param hit the chunk that matched best
 * @param lines where {@code content} stands in the file
 * @param content exactly those lines, joined by {@code \n}; or a part of one very long line
 * @param score from 0 to 1, higher is better
 */
public record Passage(Chunk hit, LineRange lines, String content, double score) {
    public FilePath file() {
        return hit.file();
    }

    /** Such as {@code docs/git.md:12-30}. */
    public String citation() {
        return file() + ":" + lines;
    }
}
