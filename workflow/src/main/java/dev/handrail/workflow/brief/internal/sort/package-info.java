/** Which statements belong where, to whom, and which no longer hold. */
@NullMarked
package dev.handrail.workflow.brief.internal.sort;

import org.jspecify.annotations.NullMarked;
