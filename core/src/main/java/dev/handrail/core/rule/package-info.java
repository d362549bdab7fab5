/** Rules for agents, the questions that can be asked about them, and the port that they come through. */
@NullMarked
package dev.handrail.core.rule;

import org.jspecify.annotations.NullMarked;
