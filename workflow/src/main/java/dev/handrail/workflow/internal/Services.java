package dev.handrail.workflow.internal;

import dev.handrail.core.internal.Approvals;
import dev.handrail.core.workflow.CheckKind;
import dev.handrail.workflow.gate.internal.WorkflowService;
import dev.handrail.workflow.gate.internal.check.Means;
import dev.handrail.workflow.gate.internal.definition.Library;
import dev.handrail.workflow.gate.internal.session.SessionStore;
import dev.handrail.workflow.task.internal.TaskService;
import dev.handrail.workflow.task.internal.TaskSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Function;

/** The tasks and the workflows of one project, joined up. Making them reads nothing. */
public final class Services implements AutoCloseable {
    private final TaskService tasks;
    private final WorkflowService workflows;

    public Services(
            Path root,
            Path cacheFolder,
            Function<Path, TaskSettings> settingsOf,
            Approvals approvals,
            Clock clock,
            Map<String, CheckKind> kinds) {
        Library library = new Library(root, kinds.keySet());
        SessionStore sessions =
                new SessionStore(root, library, () -> settingsOf.apply(root).sessionLifetime(), clock);
        tasks = new TaskService(
                root, cacheFolder, settingsOf, approvals, clock, () -> WorkflowService.findHoldOnCommits(sessions));
        workflows = new WorkflowService(library, sessions, new Means(root, tasks, approvals, kinds, clock));
    }

    public TaskService tasks() {
        return tasks;
    }

    public WorkflowService workflows() {
        return workflows;
    }

    @Override
    public void close() {
        tasks.close();
    }
}
