package dev.handrail.examples.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The least that the MCP SDK can be asked to start: a server with no tools. Exits when its input ends. */
public final class EmptyServer {
    private EmptyServer() {}

    public static void main(String[] arguments) {
        JacksonMcpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());
        InputStream untilEnd = new FilterInputStream(System.in) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                if (count < 0) {
                    System.exit(0);
                }
                return count;
            }
        };
        McpServer.sync(new StdioServerTransportProvider(mapper, untilEnd, System.out))
                .serverInfo("empty", "1")
                .jsonMapper(mapper)
                .build();
    }
}
