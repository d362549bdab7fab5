/** The {@code handrail} command. Its classes are not for users; its flags and output are. */
@NullMarked
package dev.handrail.cli.internal;

import org.jspecify.annotations.NullMarked;
