/** The task log, verify and commit. */
@NullMarked
package dev.handrail.workflow.task;

import org.jspecify.annotations.NullMarked;
