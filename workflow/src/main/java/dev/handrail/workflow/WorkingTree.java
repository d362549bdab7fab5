package dev.handrail.workflow;

import dev.handrail.core.brief.Briefs;
import dev.handrail.core.internal.Approvals;
import dev.handrail.core.internal.Confinement;
import dev.handrail.core.task.Tasks;
import dev.handrail.core.workflow.Workflows;
import dev.handrail.workflow.brief.internal.BriefService;
import dev.handrail.workflow.internal.Services;
import dev.handrail.workflow.task.internal.TaskSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/**
 * The tasks, workflows and briefs of a project, for a program that needs no more of Handrail. It shares their state with the
 * command and the server, but reads none of their settings. Close it to end its runs and threads.
 */
public final class WorkingTree implements AutoCloseable {
    private final Services services;

    private final Briefs briefs;

    private WorkingTree(Path root, Services services) {
        briefs = new BriefService(root, () -> BriefService.Means.PLAIN);
        this.services = services;
    }

    /**
     * Opens a project. Nothing is read or written before the first call.
     *
     * @param userFolder outside the project, for checkpoints and approvals. Handrail's configuration folder, such as
     *     {@code ~/.config/handrail}, has those that {@code handrail approve} gave
     * @param commands the arguments of {@code verify}, and of those that workflows name, such as {@code test}
     */
    public static WorkingTree open(Path root, Path userFolder, Map<String, List<String>> commands) {
        Path real = Confinement.existingFolder(root);
        TaskSettings settings = TaskSettings.DEFAULT.withCommands(commands);
        return new WorkingTree(
                real,
                new Services(
                        real,
                        userFolder,
                        any -> settings,
                        new Approvals(userFolder.resolve("approvals"), real),
                        Clock.systemUTC(),
                        Map.of()));
    }

    public Tasks tasks() {
        return services.tasks();
    }

    public Workflows workflows() {
        return services.workflows();
    }

    /** Made with no model, from evidence that is found by keyword. */
    public Briefs briefs() {
        return briefs;
    }

    @Override
    public void close() {
        services.close();
    }
}
