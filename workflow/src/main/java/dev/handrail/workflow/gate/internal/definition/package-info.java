/** What a workflow's file says, and where the files are. */
@NullMarked
package dev.handrail.workflow.gate.internal.definition;

import org.jspecify.annotations.NullMarked;
