/** Each thing that Handrail can be asked to do, defined once for every adapter. Not for users. */
@NullMarked
package dev.handrail.internal.operation;

import org.jspecify.annotations.NullMarked;
