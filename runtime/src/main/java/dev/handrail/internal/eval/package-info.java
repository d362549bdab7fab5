/** Scores search against labelled queries. Not for users. */
@NullMarked
package dev.handrail.internal.eval;

import org.jspecify.annotations.NullMarked;
