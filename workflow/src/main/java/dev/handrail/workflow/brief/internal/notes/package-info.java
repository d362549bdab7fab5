/** Notes as people write them, cut into statements. */
@NullMarked
package dev.handrail.workflow.brief.internal.notes;

import org.jspecify.annotations.NullMarked;
