package dev.handrail.core.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.handrail.core.FilePath;
import dev.handrail.core.HandrailException;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which passages a search may return. Every part that is set must hold. Start from {@link #NONE}.
 *
 * @param path a folder, a file or a glob, relative to the root
 * @param tags tags that a passage must all have, in any case
 * @param phase the workflow phase that a passage must belong to
 * @param excluded files that no passage may come from
 * @param excludedGlobs the same, as patterns
 */
public record SearchFilter(
        Optional<String> path, Set<String> tags, OptionalInt phase, Set<FilePath> excluded, Set<String> excludedGlobs) {
    public static final SearchFilter NONE =
            new SearchFilter(Optional.empty(), Set.of(), OptionalInt.empty(), Set.of(), Set.of());

    public SearchFilter {
        requireNonNull(path);
        tags = Set.copyOf(tags);
        excluded = Set.copyOf(excluded);
        excludedGlobs = Set.copyOf(excludedGlobs);
        if (phase.orElse(0) < 0) {
            throw HandrailException.invalidArgument("A phase is 0 or more, but is " + phase.getAsInt() + ".");
        }
    }

    public SearchFilter withPath(String path) {
        return new SearchFilter(Optional.of(path), tags, phase, excluded, excludedGlobs);
    }

    public SearchFilter withTags(Collection<String> tags) {
        return new SearchFilter(path, Set.copyOf(tags), phase, excluded, excludedGlobs);
    }

    public SearchFilter withPhase(int phase) {
        return new SearchFilter(path, tags, OptionalInt.of(phase), excluded, excludedGlobs);
    }

    /** Leaves these out too. */
    public SearchFilter without(Collection<FilePath> files) {
        return new SearchFilter(
                path,
                tags,
                phase,
                Stream.concat(excluded.stream(), files.stream()).collect(toSet()),
                excludedGlobs);
    }

    /** Leaves what matches these out too. */
    public SearchFilter outside(Collection<String> globs) {
        return new SearchFilter(
                path,
                tags,
                phase,
                excluded,
                Stream.concat(excludedGlobs.stream(), globs.stream()).collect(toSet()));
    }
}
