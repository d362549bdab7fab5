package dev.handrail.workflow.task.internal.verify;

import dev.handrail.core.FilePath;
import dev.handrail.core.internal.Hashes;
import dev.handrail.core.task.FileChange;
import dev.handrail.workflow.task.internal.git.Repository;
import dev.handrail.workflow.task.internal.git.ScratchCheckout;
import dev.handrail.workflow.task.internal.git.Screen;
import dev.handrail.workflow.task.internal.git.Snapshot;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A command, and the content to run it on.
 *
 * @param content names that content; empty outside a repository, where nothing can
 * @param venue where that content is to be found
 */
public record Job(List<String> command, Optional<String> tree, String content, Duration timeout, Venue venue) {
    /** Where a command ran to its end, and which files changed meanwhile. */
    public record Visit<T>(T result, List<FilePath> changed) {}

    /** Provides a folder with the content. */
    public interface Venue {
        <T> Visit<T> host(Function<Path, T> run);
    }

    /** In the project itself, whose content a snapshot has just named. */
    public static Job inPlace(
            List<String> command, Duration timeout, Repository repository, Screen screen, Snapshot before) {
        return new Job(command, Optional.of(before.tree()), before.identity(), timeout, new Venue() {
            @Override
            public <T> Visit<T> host(Function<Path, T> run) {
                return watched(repository, screen, before, run);
            }
        });
    }

    /** In a scratch checkout of a tree, after {@code prepare} has had its root. */
    public static Job inScratch(
            List<String> command,
            Duration timeout,
            Repository source,
            Screen screen,
            Optional<String> head,
            String tree,
            Consumer<Path> prepare) {
        return new Job(command, Optional.of(tree), Snapshot.identityOf(tree), timeout, new Venue() {
            @Override
            public <T> Visit<T> host(Function<Path, T> run) {
                return ScratchCheckout.of(source, head, tree, scratch -> {
                    prepare.accept(scratch.root());
                    // What a build adds here is thrown away, and this checkout lacks the user's own ignore rules.
                    Snapshot before = Snapshot.take(scratch, screen);
                    T result = run.apply(scratch.root());
                    return new Visit<>(
                            result,
                            scratch
                                    .changesBetween(
                                            before.tree(),
                                            Snapshot.take(scratch, screen).tree())
                                    .stream()
                                    .filter(change -> change.kind() != FileChange.Kind.ADDED)
                                    .map(change -> scratch.cite(change.path()))
                                    .toList());
                });
            }
        });
    }

    public static Job outsideGit(List<String> command, Duration timeout, Path root) {
        return new Job(command, Optional.empty(), "", timeout, new Venue() {
            @Override
            public <T> Visit<T> host(Function<Path, T> run) {
                return new Visit<>(run.apply(root), List.of());
            }
        });
    }

    /** The same job, told apart from those that other things than its tree and command would change. */
    public Job dependingOn(String more) {
        return new Job(command, tree, content + " " + more, timeout, venue);
    }

    String key() {
        return Hashes.hex(content + "\0" + String.join("\0", command));
    }

    private static <T> Visit<T> watched(Repository repository, Screen screen, Snapshot before, Function<Path, T> run) {
        T result = run.apply(repository.root());
        return new Visit<>(result, Snapshot.take(repository, screen).changedSince(before, repository));
    }
}
