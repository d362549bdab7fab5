package dev.handrail.core.rule;

import dev.handrail.core.HandrailException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What an agent is about to do. Start from {@link #on}.
 *
 * @param task in plain words, up to 10,000 characters; may be empty
 * @param files up to 1,000 files or folders, from the root or absolute, which need not exist yet
 * @param context the project or domain whose rules are wanted, beside the general ones
 * @param client the agent's program, as it names itself over MCP, such as {@code claude-code}
 */
public record Work(String task, List<String> files, Optional<String> context, Optional<String> client) {
    private static final int MAX_TASK_LENGTH = 10_000;
    private static final int MAX_FILES = 1_000;

    public Work {
        if (task.length() > MAX_TASK_LENGTH) {
            throw HandrailException.invalidArgument(
                    "The task has " + task.length() + " characters; the limit is " + MAX_TASK_LENGTH + ". Shorten it.");
        }
        if (files.size() > MAX_FILES) {
            throw HandrailException.invalidArgument(
                    "There are " + files.size() + " files; the limit is " + MAX_FILES + ". Name their folders.");
        }
        files = List.copyOf(files);
        context = context.flatMap(RuleQuery::unlessBlank);
    }

    public static Work on(String task) {
        return new Work(task, List.of(), Optional.empty(), Optional.empty());
    }

    public Work withFiles(Collection<String> files) {
        return new Work(task, List.copyOf(files), context, client);
    }

    public Work inContext(String context) {
        return new Work(task, files, Optional.of(context), client);
    }

    public Work byClient(String client) {
        return new Work(task, files, context, Optional.of(client));
    }
}
