package dev.handrail.core.rule;

import dev.handrail.core.HandrailException;
import java.util.List;
import java.util.Optional;

/**
 * A project's rules, from every format and source. Safe to share between threads. Edits show without reopening, and
 * nothing here writes into the project.
 *
 * <p>Not for implementing: later releases add methods.
 */
public interface Rules {
    RuleListing list(RuleQuery query);

    /**
     * Loads a rule.
     *
     * @param reference its id, one of its files, or a short name that no other rule has
     */
    Optional<RuleText> find(String reference);

    /** As {@link #find}, but throws a {@link HandrailException} that names the nearest id if there is no such rule. */
    RuleText read(String reference);

    /** Loads a rule that was just listed or selected, without looking for new ones first. */
    RuleText read(Rule rule);

    /** Picks the rules that apply, without loading their text. */
    Selection select(Work work);

    /** Says of every rule whether it applies, and why. Those that do come first. */
    List<Verdict> explain(Work work);

    /** Fetches every remote source now, and waits until each has answered or timed out. */
    List<SourceStatus> sync();

    /**
     * Finds all that is wrong with the team's rules, after a {@link #sync()}: the problems of a listing, globs that
     * match no file, and core rules that are too long. The user's personal rules are left out.
     */
    List<RuleProblem> check();
}
