package dev.handrail.workflow.task;

import dev.handrail.core.internal.Approvals;
import dev.handrail.core.internal.Confinement;
import dev.handrail.core.task.Tasks;
import dev.handrail.workflow.task.internal.TaskService;
import dev.handrail.workflow.task.internal.TaskSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/**
 * The {@link Tasks} of a project, for a program that needs no more of Handrail. It shares the log and the receipts with
 * the command and the server, but reads none of their settings. Close it to end its runs and threads.
 */
public final class ProjectTasks implements AutoCloseable {
    private final TaskService tasks;

    private ProjectTasks(TaskService tasks) {
        this.tasks = tasks;
    }

    /**
     * Opens a project. Nothing is read or written before the first call.
     *
     * @param userFolder outside the project, for checkpoints and approvals. Handrail's configuration folder, such as
     *     {@code ~/.config/handrail}, has those that {@code handrail approve} gave
     * @param verify the command's arguments; none for {@code .zed/scripts/verify}
     */
    public static ProjectTasks open(Path root, Path userFolder, List<String> verify) {
        Path real = Confinement.existingFolder(root);
        TaskSettings usual = TaskSettings.DEFAULT;
        TaskSettings settings = new TaskSettings(
                List.copyOf(verify),
                List.of(),
                usual.timeout(),
                List.of(),
                List.of(),
                usual.maxNewFileBytes(),
                usual.allowsScratch(),
                false);
        return new ProjectTasks(new TaskService(
                real,
                userFolder,
                any -> settings,
                new Approvals(userFolder.resolve("approvals"), real),
                Clock.systemUTC()));
    }

    public Tasks tasks() {
        return tasks;
    }

    @Override
    public void close() {
        tasks.close();
    }
}
