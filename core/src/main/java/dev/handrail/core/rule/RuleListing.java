package dev.handrail.core.rule;

import java.util.List;

/**
 * The answer to a {@link RuleQuery}.
 *
 * @param rules in the order of their sources, then of their files
 * @param contexts those of all rules, whatever the query: each spelling, sorted
 * @param problems those of all rules and sources, whatever the query
 * @param notices on the query itself, such as a context that no rule has
 */
public record RuleListing(
        List<Rule> rules,
        List<String> contexts,
        List<RuleProblem> problems,
        List<SourceStatus> remotes,
        List<String> notices) {
    public RuleListing {
        rules = List.copyOf(rules);
        contexts = List.copyOf(contexts);
        problems = List.copyOf(problems);
        remotes = List.copyOf(remotes);
        notices = List.copyOf(notices);
    }
}
