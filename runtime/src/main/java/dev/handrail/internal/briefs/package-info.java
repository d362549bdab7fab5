/** The operations on briefs. */
@NullMarked
package dev.handrail.internal.briefs;

import org.jspecify.annotations.NullMarked;
