/** Puts the log, verify and commit together. Not for users. */
@NullMarked
package dev.handrail.workflow.task.internal;

import org.jspecify.annotations.NullMarked;
