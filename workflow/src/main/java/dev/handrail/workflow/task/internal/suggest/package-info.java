/** Suggests tests and commit messages. Not for users. */
@NullMarked
package dev.handrail.workflow.task.internal.suggest;

import org.jspecify.annotations.NullMarked;
