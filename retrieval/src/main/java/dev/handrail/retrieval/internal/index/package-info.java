/** The Lucene index, and keeping it level with the files. */
@NullMarked
package dev.handrail.retrieval.internal.index;

import org.jspecify.annotations.NullMarked;
