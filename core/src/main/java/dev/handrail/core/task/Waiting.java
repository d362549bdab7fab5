package dev.handrail.core.task;

import dev.handrail.core.HandrailException;
import java.time.Duration;
import java.util.Optional;

/**
 * How a caller waits for a command.
 *
 * @param timeout after which the command is killed; empty for the one in the settings
 */
public record Waiting(Optional<Duration> timeout, Onlooker onlooker) {
    public static final Waiting PATIENTLY = new Waiting(Optional.empty(), (elapsed, lastLine) -> Interest.STAYS);

    /** Hears how a run is going, several times a second, on the caller's own thread. */
    @FunctionalInterface
    public interface Onlooker {
        Interest look(Duration elapsed, String lastLine);
    }

    /** What the caller wants now. Unless it stays, its call ends in a {@link HandrailException}. */
    public enum Interest {
        STAYS,
        /** The run goes on, for a later call to join. */
        LEAVES,
        /** The run is killed, unless somebody else is waiting for it. */
        CANCELS
    }

    public Waiting {
        if (timeout.filter(time -> time.isNegative() || time.isZero()).isPresent()) {
            throw HandrailException.invalidArgument("The time-out must be above 0.");
        }
    }

    public Waiting within(Duration timeout) {
        return new Waiting(Optional.of(timeout), onlooker);
    }

    public Waiting watchedBy(Onlooker onlooker) {
        return new Waiting(timeout, onlooker);
    }
}
