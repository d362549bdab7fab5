package dev.handrail.cli.internal.setup;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The few lines in a client's own rule file that make its agent call Handrail. */
final class Instructions {
    private static final String TEXT = """
            ## Handrail

            - At the start of a session, call Handrail's `resume`.
            - Before a task, call `get_context` with the task and its files, and follow the rules that it gives.
            - Ask `search_standards` how something is done here, instead of opening whole documents.
            - Keep the task and its next step in `update_task`. Where a workflow fits, such as `bugfix`, use `start_workflow`.
            - Say that something works only after `verify` has passed. Commit with `commit_if_verified`, not with `git commit`.
            """;

    /** Zed loads only the first rule file that it finds, so a new {@code .rules} would hide these. */
    private static final List<String> HIDDEN_BY_ZED = List.of(
            ".cursorrules",
            ".windsurfrules",
            ".clinerules",
            ".github/copilot-instructions.md",
            "AGENT.md",
            "AGENTS.md",
            "CLAUDE.md",
            "GEMINI.md");

    private Instructions() {}

    static void add(Plan plan, Client client, Path root, boolean refreshes) {
        String pointer = HIDDEN_BY_ZED.stream()
                .filter(file -> client == Client.ZED
                        && !Block.MARKDOWN.remove(plan.textOf(file)).isBlank())
                .findFirst()
                .map(file -> "- Read `" + file + "` too.\n")
                .orElse("");
        client.findRuleFile(root)
                .ifPresent(file -> plan.edit(
                        file,
                        text -> Block.MARKDOWN.put(
                                text.isEmpty() ? client.ruleFileHead() : text, TEXT + pointer, refreshes)));
    }

    static void remove(Plan plan, Client client, Path root) {
        client.findRuleFile(root)
                .filter(file -> Block.MARKDOWN.isIn(plan.textOf(file)))
                .ifPresent(file -> plan.edit(
                        file,
                        text -> Optional.of(Block.MARKDOWN.remove(text))
                                .filter(rest -> !rest.equals(client.ruleFileHead()))
                                .orElse("")));
    }
}
