/** Whether a line supports what is said of it. */
@NullMarked
package dev.handrail.workflow.brief.internal.check;

import org.jspecify.annotations.NullMarked;
