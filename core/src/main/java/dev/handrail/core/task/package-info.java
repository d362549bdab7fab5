/** Tasks, the runs that verify their work, and commits of what was verified. */
@NullMarked
package dev.handrail.core.task;

import org.jspecify.annotations.NullMarked;
