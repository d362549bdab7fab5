/** Briefs: what a folder of notes says, with a checked citation for each item. */
@NullMarked
package dev.handrail.core.brief;

import org.jspecify.annotations.NullMarked;
