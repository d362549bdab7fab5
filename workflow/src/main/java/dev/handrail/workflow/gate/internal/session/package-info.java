/** Sessions as they are stored. */
@NullMarked
package dev.handrail.workflow.gate.internal.session;

import org.jspecify.annotations.NullMarked;
