/** Where each agent keeps its rules, and how their files are read. Not for users. */
@NullMarked
package dev.handrail.rules.internal.format;

import org.jspecify.annotations.NullMarked;
