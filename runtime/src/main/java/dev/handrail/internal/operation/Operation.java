package dev.handrail.internal.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.handrail.Handrail;
import dev.handrail.internal.Wiring;

/**
 * One thing that Handrail can be asked to do. Every adapter derives its tools and routes from these.
 *
 * @param <Q> the request: a record whose components are each an {@link Argument}
 * @param <R> the result: a record, which {@link Json} writes
 * @param readOnly whether it leaves the project as it is
 */
public record Operation<Q extends Record, R extends Record>(
        String name, String description, Class<Q> request, Class<R> result, boolean readOnly, Handler<Q, R> handler) {

    /** Does an operation's work. */
    @FunctionalInterface
    public interface Handler<Q, R> {
        R handle(Handrail handrail, Q request, Caller caller);
    }

    public R call(Handrail handrail, Q arguments) {
        return call(handrail, arguments, Caller.ANONYMOUS);
    }

    public R call(Handrail handrail, Q arguments, Caller caller) {
        return Wiring.of(handrail)
                .observer()
                .observe(name, arguments, caller, () -> handler.handle(handrail, arguments, caller));
    }

    /** Calls with arguments from the wire, which must fit the {@link #inputSchema()}. */
    public R callWith(Handrail handrail, JsonNode arguments, Caller caller) {
        return call(handrail, new Signature<>(request).bind(arguments), caller);
    }

    /** As {@link #callWith}, but passes over unknown arguments, for a tool whose original did. */
    public R callWithKnown(Handrail handrail, JsonNode arguments, Caller caller) {
        return call(handrail, new Signature<>(request).bindKnown(arguments), caller);
    }

    /** The request's JSON Schema. */
    public ObjectNode inputSchema() {
        return new Signature<>(request).schema();
    }
}
