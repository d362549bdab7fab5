/** Briefs: route, collect evidence, draft, check, fall back, format. */
@NullMarked
package dev.handrail.workflow.brief.internal;

import org.jspecify.annotations.NullMarked;
