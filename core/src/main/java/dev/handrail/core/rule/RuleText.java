package dev.handrail.core.rule;

/**
 * A rule with its text, as it stands now.
 *
 * @param own its own text, without front matter
 * @param whole the text of the rules that it extends, then its own, then that of its imports; each once
 */
public record RuleText(Rule rule, String own, String whole) {}
