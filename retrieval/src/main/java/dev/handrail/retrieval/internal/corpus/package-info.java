/** Which files are searched, what they hold now, and when they change. */
@NullMarked
package dev.handrail.retrieval.internal.corpus;

import org.jspecify.annotations.NullMarked;
