/** The kinds of check, and what they may look at. */
@NullMarked
package dev.handrail.workflow.gate.internal.check;

import org.jspecify.annotations.NullMarked;
