package dev.handrail.cli.internal.setup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.handrail.core.internal.Confinement;
import dev.handrail.core.internal.Git;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The entries that make Claude Code, Cursor and git call {@code handrail hook}. */
record HookFiles(Path root, Machine machine) {
    private static final Pattern OURS = Pattern.compile("handrail(?:\\.cmd)?'? hook$");
    private static final String SHEBANG = "#!/bin/sh\n";
    private static final int TIMEOUT_SECONDS = 30;

    private record Event(String name, String matcher) {}

    private record Hooks(String file, String empty, List<Event> events) {}

    private static final Map<Client, Hooks> HOOKS = Map.of(
            Client.CLAUDE_CODE,
                    new Hooks(
                            ".claude/settings.json",
                            "{}",
                            List.of(
                                    new Event("SessionStart", ""),
                                    new Event("PreToolUse", "Bash|Edit|MultiEdit|Write|NotebookEdit"))),
            Client.CURSOR,
                    new Hooks(
                            ".cursor/hooks.json",
                            "{\n  \"version\": 1\n}",
                            List.of(
                                    new Event("sessionStart", ""),
                                    new Event("preCompact", ""),
                                    new Event("postToolUse", "Read|Write"),
                                    new Event("beforeShellExecution", "commit"))));

    static boolean cover(Client client) {
        return HOOKS.containsKey(client);
    }

    boolean areIn(Plan plan, Client client) {
        return cover(client)
                && plan.textOf(requireNonNull(HOOKS.get(client)).file())
                        .matches("(?s).*handrail(?:\\.cmd)?'? hook\".*");
    }

    void add(Plan plan, Client client, boolean refreshes) {
        Hooks hooks = requireNonNull(HOOKS.get(client));
        plan.edit(hooks.file(), text -> {
            JsonText json = JsonText.of(text, hooks.empty());
            for (Event event : hooks.events()) {
                List<String> path = List.of("hooks", event.name());
                ObjectNode entry = entry(client, event);
                json = json.removeItems(path, item -> refreshes && isOurs(item) && !item.equals(entry));
                json = json.at(path).valueStream().anyMatch(HookFiles::isOurs) ? json : json.append(path, entry);
            }
            return json.text();
        });
    }

    void remove(Plan plan, Client client) {
        Hooks hooks = requireNonNull(HOOKS.get(client));
        plan.edit(hooks.file(), text -> {
            JsonText json = new JsonText(text);
            for (Event event : hooks.events()) {
                json = json.removeItems(List.of("hooks", event.name()), HookFiles::isOurs);
            }
            return json.text().strip().equals(hooks.empty()) ? "" : json.toSave();
        });
    }

    private ObjectNode entry(Client client, Event event) {
        ObjectNode entry = JsonText.object();
        if (!event.matcher().isEmpty()) {
            entry.put("matcher", event.matcher());
        }
        (client == Client.CURSOR ? entry : entry.putArray("hooks").addObject().put("type", "command"))
                .put("command", Machine.quoted(machine.sharedLauncher()) + " hook")
                .put("timeout", TIMEOUT_SECONDS);
        return entry;
    }

    /** Not if the user has put a hook of their own into the same entry. */
    private static boolean isOurs(JsonNode entry) {
        List<String> commands = entry.findValuesAsText("command");
        return commands.size() == 1 && OURS.matcher(commands.get(0)).find();
    }

    boolean isInGit(Plan plan) {
        return Block.HASH_COMMENTS.isIn(plan.textOf(gitHook()));
    }

    /** First in the script, since what is there may end in {@code exec}. It refuses only if Handrail says why. */
    void addToGit(Plan plan, boolean refreshes) {
        String prefix = gitSays("--show-prefix").orElse("");
        String body = """
                refusal=$(%s hook --root %s --git-tree "$(git write-tree)" </dev/null) || refusal=
                if [ -n "$refusal" ]; then echo "$refusal" >&2; exit 1; fi
                """.formatted(Machine.quoted(machine.launcher()), Machine.quoted("./" + prefix));
        String hook = gitHook();
        plan.edit(hook, text -> {
            String script = text.isEmpty() ? SHEBANG : text;
            if (Path.of(hook).isAbsolute()
                    && gitSays("--git-common-dir")
                            .filter(folder -> Path.of(hook)
                                    .startsWith(root.resolve(folder).normalize()))
                            .isEmpty()) {
                throw new LeftAlone("core.hooksPath leads out of the repository, so other projects run it too");
            }
            if (!script.matches("(?s)#![^\\n]*\\b(?:ba|da|z|k)?sh\\b[^\\n]*\\n.*")) {
                throw new LeftAlone("it is no shell script");
            }
            int second = script.indexOf('\n') + 1;
            return Block.HASH_COMMENTS.isIn(script)
                    ? Block.HASH_COMMENTS.put(script, body, refreshes)
                    : script.substring(0, second) + Block.HASH_COMMENTS.around(body) + script.substring(second);
        });
    }

    void removeFromGit(Plan plan) {
        plan.edit(
                gitHook(),
                text -> Optional.of(Block.HASH_COMMENTS.remove(text))
                        .filter(rest -> !rest.equals(SHEBANG))
                        .orElse(""));
    }

    private String gitHook() {
        Path hook = root.resolve(gitSays("--git-path", "hooks/pre-commit").orElse(".git/hooks/pre-commit"))
                .normalize();
        return hook.startsWith(root) ? Confinement.relative(root, hook) : hook.toString();
    }

    private Optional<String> gitSays(String... question) {
        return Optional.of(root)
                .filter(Files::isDirectory)
                .map(folder -> Git.in(folder)
                        .attempt(Stream.concat(Stream.of("rev-parse"), Stream.of(question))
                                .toArray(String[]::new)))
                .filter(Git.Result::succeeded)
                .map(Git.Result::text);
    }
}
