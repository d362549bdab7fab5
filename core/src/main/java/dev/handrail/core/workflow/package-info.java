/** Workflows: phases in order, each behind a gate that Handrail checks itself. */
@NullMarked
package dev.handrail.core.workflow;

import org.jspecify.annotations.NullMarked;
