/** Text to vectors, and the cache that spares doing it twice. */
@NullMarked
package dev.handrail.retrieval.internal.embedding;

import org.jspecify.annotations.NullMarked;
