/** What becomes of each call: a trace, if one is wanted, and a line in the local record. */
@NullMarked
package dev.handrail.internal.trace;

import org.jspecify.annotations.NullMarked;
