package dev.handrail.cli.internal;

import dev.handrail.mcp.internal.StdioServer;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Serve the tools to an agent, over MCP on stdin and stdout.", sortOptions = false)
final class McpCommand extends ServingCommand {
    McpCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() throws IOException {
        StdioServer.serve(
                () -> project(root()).live(true).open(), offer(false, true), terminal.in(), terminal.rawOut());
        return Main.YES;
    }
}
