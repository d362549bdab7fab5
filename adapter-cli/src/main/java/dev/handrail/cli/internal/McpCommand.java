package dev.handrail.cli.internal;

import static java.util.Objects.requireNonNullElse;

import dev.handrail.mcp.internal.StdioServer;
import dev.handrail.mcp.internal.Toolset;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve the tools to an agent, over MCP on stdin and stdout.", sortOptions = false)
final class McpCommand extends ProjectCommand {
    @Option(
            names = "--toolset",
            paramLabel = "NAMES",
            description =
                    "default, rules-hub or agentops; several with commas. Default: HANDRAIL_TOOLSET, else default.")
    private @Nullable String toolset;

    McpCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() throws IOException {
        String names = requireNonNullElse(toolset, terminal.environment().getOrDefault("HANDRAIL_TOOLSET", ""));
        StdioServer.serve(
                () -> project(root()).live(true).open(),
                Toolset.named(names.isBlank() ? "default" : names),
                Main.VERSION,
                terminal.in(),
                terminal.rawOut());
        return Main.YES;
    }
}
