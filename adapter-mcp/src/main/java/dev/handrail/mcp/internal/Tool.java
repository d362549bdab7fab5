package dev.handrail.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.handrail.Handrail;
import dev.handrail.core.HandrailException;
import dev.handrail.internal.operation.Caller;
import dev.handrail.internal.operation.Json;
import dev.handrail.internal.operation.Judged;
import dev.handrail.internal.operation.Operation;
import java.util.List;
import java.util.Optional;

/**
 * A tool as a client sees it: an operation, or an older tool's name and shape for one.
 *
 * @param aliases further names that can be called, but are not listed
 */
public record Tool(
        String name, List<String> aliases, String description, ObjectNode schema, boolean readOnly, Handler handler) {
    /** Does a tool's work, or throws a {@link HandrailException}. */
    @FunctionalInterface
    public interface Handler {
        Answer answer(Handrail handrail, JsonNode arguments, Caller caller);
    }

    /**
     * What a tool says.
     *
     * @param notices for a shape that has no place for them; they follow the text as a block of their own
     * @param structured what a client that prefers structured content gets instead
     */
    public record Answer(String text, List<String> notices, Optional<Record> structured, Judged.Judgement judgement) {
        static Answer of(String text) {
            return new Answer(text, List.of(), Optional.empty(), Judged.Judgement.YES);
        }

        static Answer of(Record result) {
            return new Answer(Json.write(result), List.of(), Optional.empty(), Judged.of(result));
        }
    }

    static Tool of(Operation<?, ?> operation) {
        return new Tool(
                operation.name(),
                List.of(),
                operation.description(),
                operation.inputSchema(),
                operation.readOnly(),
                (handrail, arguments, caller) -> Answer.of(operation.callWith(handrail, arguments, caller)));
    }

    boolean answersTo(String called) {
        return name.equals(called) || aliases.contains(called);
    }
}
