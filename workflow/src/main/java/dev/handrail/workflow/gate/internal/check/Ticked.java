package dev.handrail.workflow.gate.internal.check;

import static java.util.Comparator.comparingInt;

import dev.handrail.core.workflow.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The boxes that a phase of a task list had when the session began are all still there, and ticked. A tick is a claim. */
public record Ticked(String file, int section, List<String> boxes) implements Check {
    @Override
    public String describe() {
        return "this phase's boxes in " + file + " are ticked";
    }

    @Override
    public Stream<String> templates() {
        return Stream.empty();
    }

    @Override
    public List<Finding> judge(Attempt attempt) {
        List<String> open = new ArrayList<>(boxes);
        // A tick counts for one box, which may since have been given a remark.
        TaskList.read(attempt.root(), file).sections().stream()
                .skip(section)
                .limit(1)
                .flatMap(it -> it.boxes().stream())
                .filter(TaskList.Box::isTicked)
                .forEach(ticked -> open.stream()
                        .filter(ticked.text()::startsWith)
                        .max(comparingInt(String::length))
                        .ifPresent(open::remove));
        return List.of(new Finding(
                describe(),
                open.isEmpty(),
                Finding.Basis.CLAIMED,
                open.isEmpty() ? "all " + boxes.size() : "open or gone: " + String.join("; ", open)));
    }
}
