/** The values that every part of Handrail speaks in: paths, lines, problems and faults. */
@NullMarked
package dev.handrail.core;

import org.jspecify.annotations.NullMarked;
