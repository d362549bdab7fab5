package dev.handrail.mcp.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.handrail.Handrail;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;

/** Handrail as an MCP server for one client, on a pair of streams. */
public final class StdioServer {

    private StdioServer() {}

    /**
     * Serves until the input ends.
     *
     * @param open called after {@code initialize} is answered, and again at each call for as long as it fails, so that a
     *     mistake in the settings reaches the agent and can be mended without a restart
     */
    public static void serve(
            Supplier<Handrail> open, List<Toolset> toolsets, String version, InputStream in, OutputStream out)
            throws IOException {
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        McpJsonMapper mapper = new JacksonMcpJsonMapper(json);
        try (LazyHandrail handrail = new LazyHandrail(open, toolsets.contains(Toolset.DEFAULT))) {
            Cancellations cancellations = new Cancellations();
            Tools tools = new Tools(json, handrail::get, toolsets, cancellations);
            StdioTransport transport = new StdioTransport(json, mapper, out, cancellations, handrail::warmUp);
            McpSyncServer server = McpServer.sync(transport)
                    .serverInfo("handrail", version)
                    .instructions(toolsets.stream().map(Toolset::instructions).collect(joining("\n\n")))
                    .capabilities(
                            McpSchema.ServerCapabilities.builder().tools(false).build())
                    .jsonMapper(mapper)
                    // Operations check their own arguments, with better messages and no schema engine to start.
                    .validateToolInputs(false)
                    .jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(null))
                    .tools(tools.specifications())
                    .addToolFilter((context, tool) -> tools.isListed(tool.name()))
                    .build();
            try {
                transport.serve(in);
            } finally {
                server.close();
            }
        }
    }
}
