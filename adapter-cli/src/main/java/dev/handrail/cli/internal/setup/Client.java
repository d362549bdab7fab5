package dev.handrail.cli.internal.setup;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.handrail.core.HandrailException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The agents' programs, as one table. */
public enum Client {
    CLAUDE_CODE(".mcp.json", "mcpServers", "{}", "CLAUDE.md", ""),
    CLAUDE_DESKTOP("~app/Claude/claude_desktop_config.json", "mcpServers", "{}", "", ""),
    CURSOR(
            ".cursor/mcp.json",
            "mcpServers",
            "{'type': 'stdio', 'autoApprove': []}",
            ".cursor/rules/handrail.mdc",
            "alwaysApply: true"),
    VSCODE(".vscode/mcp.json", "servers", "{'type': 'stdio'}", ".github/copilot-instructions.md", ""),
    ZED(".zed/settings.json", "context_servers", "{}", ".rules", ""),
    CLINE(
            "~/.cline/data/settings/cline_mcp_settings.json",
            "mcpServers",
            "{'timeout': 600, 'autoApprove': []}",
            ".clinerules/handrail.md",
            ""),
    CODEX(
            ".codex/config.toml",
            "mcp_servers",
            "{'startup_timeout_sec': 120, 'tool_timeout_sec': 600}",
            "AGENTS.md",
            ""),
    GEMINI(".gemini/settings.json", "mcpServers", "{'timeout': 600000}", "GEMINI.md", ""),
    WINDSURF(
            "~/.codeium/windsurf/mcp_config.json",
            "mcpServers",
            "{}",
            ".windsurf/rules/handrail.md",
            "trigger: always_on");

    private final String file;
    private final String serversKey;
    private final String extras;
    private final String ruleFile;
    private final String frontMatter;

    /**
     * A row.
     *
     * @param file with its servers: from the root, from the home folder, or with {@code ~app} from the platform's folder for settings
     * @param extras further keys of its entry. An {@code autoApprove} is filled with the read-only tools
     */
    Client(String file, String serversKey, String extras, String ruleFile, String frontMatter) {
        this.file = file;
        this.serversKey = serversKey;
        this.extras = extras;
        this.ruleFile = ruleFile;
        this.frontMatter = frontMatter;
    }

    public static Client named(String name) {
        return Stream.of(values())
                .filter(it -> it.toString().equalsIgnoreCase(name.strip().replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> HandrailException.invalidArgument("There is no client '" + name + "'. There are: "
                        + Stream.of(values()).map(Client::toString).collect(joining(", ")) + "."));
    }

    boolean isSetUpInTheProject() {
        return !file.startsWith("~");
    }

    String fileOn(Machine machine) {
        return file.startsWith("~app/")
                ? machine.applicationFolder()
                        .resolve(file.substring("~app/".length()))
                        .toString()
                : file.startsWith("~/")
                        ? machine.home().resolve(file.substring(2)).toString()
                        : file;
    }

    List<String> pathOf(String server) {
        return List.of(serversKey, server);
    }

    ObjectNode extras() {
        return (ObjectNode) new JsonText(extras.replace('\'', '"')).at(List.of());
    }

    /** Cline's rules may be one file instead of a folder. */
    Optional<String> findRuleFile(Path root) {
        return Optional.of(this == CLINE && Files.isRegularFile(root.resolve(".clinerules")) ? ".clinerules" : ruleFile)
                .filter(name -> !name.isEmpty());
    }

    /** What a new rule file starts with. */
    String ruleFileHead() {
        return frontMatter.isEmpty() ? "" : "---\n" + frontMatter + "\n---\n";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
