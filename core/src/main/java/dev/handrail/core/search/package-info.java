/** Searching and reading a project's standards. */
@NullMarked
package dev.handrail.core.search;

import org.jspecify.annotations.NullMarked;
