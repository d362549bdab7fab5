/** Markdown to chunks. */
@NullMarked
package dev.handrail.retrieval.internal.markdown;

import org.jspecify.annotations.NullMarked;
