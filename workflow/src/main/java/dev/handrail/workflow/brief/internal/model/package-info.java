/** Chat models, and the jobs that they are given. */
@NullMarked
package dev.handrail.workflow.brief.internal.model;

import org.jspecify.annotations.NullMarked;
