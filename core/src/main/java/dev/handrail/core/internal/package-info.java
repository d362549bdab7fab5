/** File handling that the feature modules share. Not for users: it changes without notice. */
@NullMarked
package dev.handrail.core.internal;

import org.jspecify.annotations.NullMarked;
