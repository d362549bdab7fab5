/** Matches a task against short texts that are in no index. Not for users. */
@NullMarked
package dev.handrail.retrieval.internal.matching;

import org.jspecify.annotations.NullMarked;
