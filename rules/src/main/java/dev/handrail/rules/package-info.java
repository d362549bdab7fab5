/** Reads the rule files that a team has, in place, and picks those that apply. */
@NullMarked
package dev.handrail.rules;

import org.jspecify.annotations.NullMarked;
