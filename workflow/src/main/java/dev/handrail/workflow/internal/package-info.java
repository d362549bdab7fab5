/** What the parts of this module share. */
@NullMarked
package dev.handrail.workflow.internal;

import org.jspecify.annotations.NullMarked;
