package dev.handrail.cli.internal.setup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The entries that make Claude Code and Cursor call {@code handrail hook}. */
record HookFiles(Machine machine) {
    private static final Pattern OURS = Pattern.compile("handrail(?:\\.cmd)?'? hook$");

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

    /** As a shell would read them. */
    Stream<String> launchersIn(Plan plan, Client client) {
        return areIn(plan, client)
                ? new JsonText(plan.textOf(requireNonNull(HOOKS.get(client)).file()))
                        .at(List.of()).findValuesAsText("command").stream()
                                .filter(OURS.asPredicate())
                                .map(command -> command.replaceFirst(" hook$", ""))
                : Stream.empty();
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
}
