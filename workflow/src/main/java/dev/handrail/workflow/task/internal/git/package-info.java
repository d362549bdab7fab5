/** The working content as git trees. Not for users. */
@NullMarked
package dev.handrail.workflow.task.internal.git;

import org.jspecify.annotations.NullMarked;
