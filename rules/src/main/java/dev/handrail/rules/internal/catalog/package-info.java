/** All rules at one moment, and the choice among them. Not for users. */
@NullMarked
package dev.handrail.rules.internal.catalog;

import org.jspecify.annotations.NullMarked;
