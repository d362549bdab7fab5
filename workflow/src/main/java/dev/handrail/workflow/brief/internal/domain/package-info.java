/** The kinds of brief, which are data. */
@NullMarked
package dev.handrail.workflow.brief.internal.domain;

import org.jspecify.annotations.NullMarked;
