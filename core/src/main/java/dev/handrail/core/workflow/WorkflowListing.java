package dev.handrail.core.workflow;

import java.util.List;

/**
 * The workflows that can start, and what is wrong with the project's own.
 *
 * @param errors each with its file and line. Such a workflow does not start
 */
public record WorkflowListing(List<Entry> workflows, List<String> errors, List<String> warnings) {
    /**
     * A workflow.
     *
     * @param source its file, or {@code built in}
     */
    public record Entry(String name, String description, String source) {}

    public WorkflowListing {
        workflows = List.copyOf(workflows);
        errors = List.copyOf(errors);
        warnings = List.copyOf(warnings);
    }
}
