/** The entry to this module, for a program that uses it alone. */
@NullMarked
package dev.handrail.workflow;

import org.jspecify.annotations.NullMarked;
