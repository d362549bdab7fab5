/** Commits what was verified, and audits what was committed. Not for users. */
@NullMarked
package dev.handrail.workflow.task.internal.commit;

import org.jspecify.annotations.NullMarked;
