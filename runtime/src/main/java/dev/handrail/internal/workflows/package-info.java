/** The operations on workflows. */
@NullMarked
package dev.handrail.internal.workflows;

import org.jspecify.annotations.NullMarked;
