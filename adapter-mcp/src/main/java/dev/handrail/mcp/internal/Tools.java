package dev.handrail.mcp.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.handrail.Handrail;
import dev.handrail.core.HandrailException;
import dev.handrail.core.internal.Failures;
import dev.handrail.internal.operation.Json;
import dev.handrail.internal.operation.Operation;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns operations into MCP tools. A reply is one text block of compact JSON. */
final class Tools {
    private static final TypeReference<Map<String, Object>> SCHEMA = new TypeReference<>() {};
    private static final Logger LOG = LoggerFactory.getLogger(Tools.class);

    private final ObjectMapper json;
    private final Supplier<Handrail> handrail;

    Tools(ObjectMapper json, Supplier<Handrail> handrail) {
        this.json = json;
        this.handrail = handrail;
    }

    List<SyncToolSpecification> of(List<Operation<?, ?>> operations) {
        return operations.stream()
                .map(operation ->
                        new SyncToolSpecification(describe(operation), (exchange, request) -> call(operation, request)))
                .toList();
    }

    private Tool describe(Operation<?, ?> operation) {
        return Tool.builder(operation.name(), json.convertValue(operation.inputSchema(), SCHEMA))
                .description(operation.description())
                .annotations(ToolAnnotations.builder()
                        .readOnlyHint(operation.readOnly())
                        .openWorldHint(false)
                        .build())
                .build();
    }

    private CallToolResult call(Operation<?, ?> operation, McpSchema.CallToolRequest request) {
        try {
            JsonNode arguments = json.valueToTree(requireNonNullElse(request.arguments(), Map.of()));
            return reply(operation.callWith(handrail.get(), arguments), false);
        } catch (HandrailException e) {
            return reply(Json.Failure.of(e), true);
        } catch (RuntimeException e) {
            LOG.error("{} failed", operation.name(), e);
            return reply(
                    new Json.Failure("Handrail failed: " + Failures.reason(e), HandrailException.Code.FAULT), true);
        }
    }

    private static CallToolResult reply(Record body, boolean isError) {
        return CallToolResult.builder()
                .addTextContent(Json.write(body))
                .isError(isError)
                .build();
    }
}
