/** The operations in LangChain4j's terms. */
@NullMarked
package dev.handrail.internal.langchain4j;

import org.jspecify.annotations.NullMarked;
