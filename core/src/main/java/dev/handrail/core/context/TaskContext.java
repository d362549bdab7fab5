package dev.handrail.core.context;

import dev.handrail.core.rule.Rule;
import dev.handrail.core.search.Confidence;
import dev.handrail.core.search.Passage;
import dev.handrail.core.task.Task;
import dev.handrail.core.workflow.Session;
import java.util.List;
import java.util.Optional;

/**
 * The rules and passages for one task, within a budget.
 *
 * @param omitted the rules that apply but did not fit
 * @param alreadyLoaded the rules that apply, and that the client loads by itself
 * @param passages from the standards, best first; none is from a rule's file
 * @param confidence whether the standards cover the task
 * @param openTask the task in the log that is open or blocked
 * @param openSession of the open workflow that moved last
 * @param notices what may be missing or out of date, and what to do about it
 */
public record TaskContext(
        List<ServedRule> rules,
        List<Rule> omitted,
        List<Rule> alreadyLoaded,
        List<Passage> passages,
        Confidence confidence,
        Optional<Task> openTask,
        Optional<Session> openSession,
        List<String> notices) {
    public TaskContext {
        rules = List.copyOf(rules);
        omitted = List.copyOf(omitted);
        alreadyLoaded = List.copyOf(alreadyLoaded);
        passages = List.copyOf(passages);
        notices = List.copyOf(notices);
    }
}
