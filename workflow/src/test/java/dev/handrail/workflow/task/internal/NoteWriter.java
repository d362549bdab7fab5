package dev.handrail.workflow.task.internal;

import dev.handrail.core.HandrailException;
import dev.handrail.core.task.TaskUpdate;
import dev.handrail.workflow.WorkingTree;
import java.nio.file.Path;

/** A process that writes notes until it is killed or refused, and prints each once it is acknowledged. */
final class NoteWriter {
    private NoteWriter() {}

    public static void main(String[] arguments) {
        try (WorkingTree project = WorkingTree.builder(Path.of(arguments[0]), Path.of(arguments[1]))
                .build()) {
            for (int i = 0; i < 1_000_000; i++) {
                String note = arguments[2] + "-" + i;
                project.tasks().update(TaskUpdate.of(TaskUpdate.Action.NOTE, note));
                System.out.print(note + "\n");
            }
        } catch (HandrailException e) {
            System.out.print("refused: " + e.getMessage() + "\n");
        }
    }
}
