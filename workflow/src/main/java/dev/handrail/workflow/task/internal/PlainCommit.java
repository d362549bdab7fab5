package dev.handrail.workflow.task.internal;

import dev.handrail.core.internal.Git;
import dev.handrail.workflow.task.internal.git.Repository;
import dev.handrail.workflow.task.internal.git.Snapshot;
import dev.handrail.workflow.task.internal.verify.Job;
import dev.handrail.workflow.task.internal.verify.Receipt;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Judges a commit that git is to make without Handrail, by the receipts alone. A project with no verify command has nothing to hold it to. */
public final class PlainCommit {
    private static final String UNVERIFIED = "What would be committed has not passed verify.";

    /** What a commit takes. */
    public enum Content {
        STAGED,
        /** As with {@code -a}. */
        TRACKED,
        EVERYTHING,
        /** Some files, or files that an earlier command may change. */
        UNKNOWN
    }

    private final Path root;
    private final TaskService tasks;
    private final Supplier<Optional<String>> hold;

    PlainCommit(Path root, TaskService tasks, Supplier<Optional<String>> hold) {
        this.root = root;
        this.tasks = tasks;
        this.hold = hold;
    }

    public Optional<String> findObjection(String tree) {
        return judge((repository, snapshot) -> Optional.of(tree));
    }

    /** An agent is held to the protected files too. */
    public Optional<String> findObjectionToAgent(Content content) {
        return judge((repository, snapshot) -> switch (content) {
                    case UNKNOWN -> Optional.empty();
                    // Git would also take what Handrail holds back, such as a key.
                    case EVERYTHING ->
                        Optional.of(snapshot.tree())
                                .filter(any -> snapshot.heldBack().isEmpty());
                    case STAGED, TRACKED ->
                        repository.withScratchIndex(index -> {
                            if (content == Content.TRACKED) {
                                index.run("add", "--update");
                            }
                            return Optional.of(index.attempt("write-tree"))
                                    .filter(Git.Result::succeeded)
                                    .map(Git.Result::text);
                        });
                })
                .or(() -> tasks.unapprovedEdits().stream()
                        .findFirst()
                        .map(edit -> edit.file() + " is protected, and no person has approved its change."));
    }

    private Optional<String> judge(BiFunction<Repository, Snapshot, Optional<String>> treeOf) {
        TaskSettings settings = tasks.settings();
        return hold.get()
                .or(() -> settings.findVerify(root)
                        .flatMap(command -> tasks.lookAtChanges((repository, snapshot) -> treeOf.apply(
                                        repository, snapshot)
                                .map(tree -> tree.equals(snapshot.tree())
                                        ? Job.inPlace(command, settings.timeout(), repository, settings, snapshot)
                                        : Job.inScratch(
                                                command,
                                                settings.timeout(),
                                                repository,
                                                settings,
                                                snapshot.head(),
                                                tree,
                                                any -> {}))
                                .flatMap(tasks.receipts()::find)
                                .filter(Receipt::covers)
                                .isPresent()))
                        .filter(isVerified -> !isVerified)
                        .map(any -> UNVERIFIED));
    }
}
