package dev.handrail.internal.operation;

import dev.handrail.core.search.Standards;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling an operation.
 *
 * @param client the agent's program, as it names itself
 */
public record Caller(Optional<String> client, Standards.Progress progress) {
    public static final Caller ANONYMOUS = new Caller(Optional.empty(), (done, total) -> {});

    public Caller named(@Nullable String client) {
        return new Caller(Optional.ofNullable(client), progress);
    }

    public Caller hearing(Standards.Progress progress) {
        return new Caller(client, progress);
    }
}
