/** Settings from flags, the environment and files. Not for users. */
@NullMarked
package dev.handrail.internal.settings;

import org.jspecify.annotations.NullMarked;
