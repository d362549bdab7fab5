/** Setting a project and its clients up, taking that out again, and checking it. */
@NullMarked
package dev.handrail.cli.internal.setup;

import org.jspecify.annotations.NullMarked;
