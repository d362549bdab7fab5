package dev.handrail.mcp.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.handrail.Handrail;
import dev.handrail.core.HandrailException;
import dev.handrail.core.internal.Failures;
import dev.handrail.internal.operation.Caller;
import dev.handrail.internal.operation.Json;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives {@link Tool}s to the MCP SDK. */
final class Tools {
    private static final TypeReference<Map<String, Object>> OBJECT = new TypeReference<>() {};
    private static final Logger LOG = LoggerFactory.getLogger(Tools.class);

    private final ObjectMapper json;
    private final Supplier<Handrail> handrail;

    Tools(ObjectMapper json, Supplier<Handrail> handrail) {
        this.json = json;
        this.handrail = handrail;
    }

    List<SyncToolSpecification> of(List<Toolset> toolsets) {
        Set<String> names = new HashSet<>();
        return toolsets.stream()
                .flatMap(toolset -> toolset.tools().stream())
                .filter(tool -> names.add(tool.name()))
                .map(tool ->
                        new SyncToolSpecification(describe(tool), (exchange, request) -> call(tool, exchange, request)))
                .toList();
    }

    private McpSchema.Tool describe(Tool tool) {
        return McpSchema.Tool.builder(tool.name(), json.convertValue(tool.schema(), OBJECT))
                .description(tool.description())
                .annotations(ToolAnnotations.builder()
                        .readOnlyHint(tool.readOnly())
                        .openWorldHint(false)
                        .build())
                .build();
    }

    private CallToolResult call(Tool tool, McpSyncServerExchange exchange, McpSchema.CallToolRequest request) {
        try {
            JsonNode arguments = json.valueToTree(requireNonNullElse(request.arguments(), Map.of()));
            Caller caller = Caller.ANONYMOUS.named(
                    exchange.getClientInfo() == null
                            ? null
                            : exchange.getClientInfo().name());
            return reply(tool.handler().answer(handrail.get(), arguments, caller));
        } catch (HandrailException e) {
            return failure(Json.Failure.of(e));
        } catch (RuntimeException e) {
            LOG.error("{} failed", tool.name(), e);
            return failure(new Json.Failure("Handrail failed: " + Failures.reason(e), HandrailException.Code.FAULT));
        }
    }

    private CallToolResult reply(Tool.Answer answer) {
        CallToolResult.Builder reply =
                CallToolResult.builder().addTextContent(answer.text()).isError(false);
        if (!answer.notices().isEmpty()) {
            reply.addTextContent(String.join("\n", answer.notices()));
        }
        answer.structured()
                .ifPresent(body ->
                        reply.structuredContent(json.convertValue(Json.parse(Json.write(body), "The reply"), OBJECT)));
        return reply.build();
    }

    private static CallToolResult failure(Json.Failure failure) {
        return CallToolResult.builder()
                .addTextContent(Json.write(failure))
                .isError(true)
                .build();
    }
}
