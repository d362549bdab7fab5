/** How the parts of Handrail are put together. Not for users. */
@NullMarked
package dev.handrail.internal;

import org.jspecify.annotations.NullMarked;
