package dev.handrail.workflow.gate.internal.check;

import dev.handrail.core.internal.Approvals;
import dev.handrail.core.workflow.CheckKind;
import dev.handrail.workflow.task.internal.TaskService;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** What the gates of one project work with. */
public record Means(Path root, TaskService tasks, Approvals approvals, Map<String, CheckKind> kinds, Clock clock) {}
