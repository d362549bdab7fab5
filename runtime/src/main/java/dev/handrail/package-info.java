/** Handrail's front door. Start with {@link dev.handrail.Handrail#open}. */
@NullMarked
package dev.handrail;

import org.jspecify.annotations.NullMarked;
