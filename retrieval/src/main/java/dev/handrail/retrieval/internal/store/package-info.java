/** Vectors in LangChain4j's stores. */
@NullMarked
package dev.handrail.retrieval.internal.store;

import org.jspecify.annotations.NullMarked;
