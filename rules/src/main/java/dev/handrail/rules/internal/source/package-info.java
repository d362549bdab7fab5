/** The built-in rule sources, and the last good copy of a remote one. Not for users. */
@NullMarked
package dev.handrail.rules.internal.source;

import org.jspecify.annotations.NullMarked;
