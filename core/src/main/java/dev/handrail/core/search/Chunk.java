package dev.handrail.core.search;

import dev.handrail.core.FilePath;
import dev.handrail.core.LineRange;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The unit of ranking: a run of one file's text that follows its headings and blocks.
 *
 * @param lines the lines it touches; only a line too long for one chunk is shared between chunks
 * @param headings outermost first; where small sections share the chunk, those of the one that fits the query
 * @param tags lower case; from the front matter, the path and the headings
 */
public record Chunk(FilePath file, LineRange lines, List<String> headings, Set<String> tags, OptionalInt phase) {
    public Chunk {
        headings = List.copyOf(headings);
        tags = Set.copyOf(tags);
    }

    /** The nearest heading, or the file's name where there is none. */
    public String section() {
        return headings.isEmpty() ? file.name() : headings.get(headings.size() - 1);
    }
}
