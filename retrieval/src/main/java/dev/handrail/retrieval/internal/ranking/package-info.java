/** From a query to ranked chunks, and from those to passages. */
@NullMarked
package dev.handrail.retrieval.internal.ranking;

import org.jspecify.annotations.NullMarked;
