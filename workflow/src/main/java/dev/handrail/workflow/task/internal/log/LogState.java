package dev.handrail.workflow.task.internal.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a log's lines add up to.
 *
 * @param lastSeq the highest number of any line, since AgentOps repeats numbers and starts over
 * @param open in the order of their latest events. Handrail opens one at a time, but AgentOps's logs may have several
 * @param ended the transaction that ended last
 * @param lastProblem why the latest event that was stepped over was
 */
public record LogState(
        long lastSeq,
        List<Transaction> open,
        @Nullable Transaction ended,
        int invalidLines,
        int droppedEvents,
        @Nullable String lastProblem) {
    public static final LogState EMPTY = new LogState(0, List.of(), null, 0, 0, null);

    private static final int MAX_OPEN = 16;

    /** The open transaction with the latest event. */
    public Optional<Transaction> findActive() {
        return open.isEmpty() ? Optional.empty() : Optional.of(open.get(open.size() - 1));
    }

    public Optional<Transaction> findLatest() {
        return findActive().or(() -> Optional.ofNullable(ended));
    }

    Optional<Transaction> findOpen(String id) {
        return open.stream().filter(it -> it.id().equals(id)).findFirst();
    }

    /** The state after an event that the {@link Validator} has let through. */
    LogState after(Event event, long seq) {
        Transaction changed = event.type() == EventType.BEGIN
                ? Transaction.begin(event, ended)
                : findOpen(event.txId()).orElseThrow().after(event, seq);
        List<Transaction> others = new ArrayList<>(open);
        others.removeIf(it -> it.id().equals(event.txId()));
        if (!event.type().ends()) {
            others.add(changed);
        }
        return new LogState(
                Math.max(lastSeq, seq),
                List.copyOf(others.subList(Math.max(0, others.size() - MAX_OPEN), others.size())),
                event.type().ends() ? changed : ended,
                invalidLines,
                droppedEvents,
                lastProblem);
    }

    LogState afterUnreadableLine() {
        return new LogState(lastSeq, open, ended, invalidLines + 1, droppedEvents, lastProblem);
    }

    LogState afterDropping(long seq, String why) {
        return new LogState(
                Math.max(lastSeq, seq), open, ended, invalidLines, droppedEvents + 1, "seq " + seq + ": " + why);
    }
}
