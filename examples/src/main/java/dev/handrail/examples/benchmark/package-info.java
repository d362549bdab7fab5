/** Handrail beside what one would otherwise write, as ratios from one run. */
@NullMarked
package dev.handrail.examples.benchmark;

import org.jspecify.annotations.NullMarked;
