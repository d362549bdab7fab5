/** What an agent is given before it starts on a task. */
@NullMarked
package dev.handrail.core.context;

import org.jspecify.annotations.NullMarked;
