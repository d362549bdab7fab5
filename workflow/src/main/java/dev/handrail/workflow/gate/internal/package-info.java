/** Workflows: starting a session, and running its gates. */
@NullMarked
package dev.handrail.workflow.gate.internal;

import org.jspecify.annotations.NullMarked;
