package dev.handrail.core.context;

import dev.handrail.core.rule.Rule;

/**
 * A rule in a {@link TaskContext}.
 *
 * @param reason why it is there
 * @param content its own text, or the sections of it that bear most on the task
 * @param isWhole whether nothing was left out
 */
public record ServedRule(Rule rule, String reason, String content, boolean isWhole) {}
