/** Short programs that embed Handrail. */
@NullMarked
package dev.handrail.examples;

import org.jspecify.annotations.NullMarked;
