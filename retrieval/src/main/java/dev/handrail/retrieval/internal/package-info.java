/** Ties the corpus, the index and the ranking together. Not for users. */
@NullMarked
package dev.handrail.retrieval.internal;

import org.jspecify.annotations.NullMarked;
