package dev.handrail.core.rule;

import java.util.List;
import java.util.Optional;

/**
 * All that a {@link RuleSource} holds at one moment.
 *
 * @param revision the source's name for this state, such as a commit or an ETag
 * @param problems what the source had to leave out
 */
public record RuleBundle(List<RuleDocument> documents, Optional<String> revision, List<RuleProblem> problems) {
    public static final RuleBundle EMPTY = of(List.of());

    public RuleBundle {
        documents = List.copyOf(documents);
        problems = List.copyOf(problems);
    }

    public static RuleBundle of(List<RuleDocument> documents) {
        return new RuleBundle(documents, Optional.empty(), List.of());
    }

    public RuleBundle withRevision(String name) {
        return new RuleBundle(documents, Optional.of(name), problems);
    }
}
