package dev.handrail.internal.operation;

import dev.handrail.core.search.Standards;
import dev.handrail.core.task.Waiting;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling an operation, and how they follow a long one.
 *
 * @param client the agent's program, as it names itself
 */
public record Caller(Optional<String> client, Standards.Progress progress, Waiting.Onlooker onlooker) {
    public static final Caller ANONYMOUS =
            new Caller(Optional.empty(), (done, total) -> {}, Waiting.PATIENTLY.onlooker());

    public Caller named(@Nullable String client) {
        return new Caller(Optional.ofNullable(client), progress, onlooker);
    }

    public Caller hearing(Standards.Progress progress) {
        return new Caller(client, progress, onlooker);
    }

    public Caller watching(Waiting.Onlooker onlooker) {
        return new Caller(client, progress, onlooker);
    }

    /** With a time-out in seconds, or else the one in the settings. */
    public Waiting waiting(@Nullable Integer seconds) {
        return new Waiting(Optional.ofNullable(seconds).map(Duration::ofSeconds), onlooker);
    }
}
