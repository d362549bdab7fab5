/** Search over a folder's markdown, usable without the rest of Handrail. */
@NullMarked
package dev.handrail.retrieval;

import org.jspecify.annotations.NullMarked;
