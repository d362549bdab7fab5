package dev.handrail.examples;

import dev.handrail.core.rule.RuleBundle;
import dev.handrail.core.rule.RuleDocument;
import dev.handrail.core.rule.RuleSource;
import java.util.Map;
import java.util.function.Supplier;

/** A source of rules of your own. Register it with {@code Handrail.builder(root).ruleSource(new WikiRules(...))}. */
public record WikiRules(Supplier<Map<String, String>> pagesByTitle) implements RuleSource {
    @Override
    public String name() {
        return "wiki";
    }

    /** If this throws, Handrail serves the last good answer and says so. */
    @Override
    public RuleBundle fetch(RuleBundle last) {
        return RuleBundle.of(pagesByTitle.get().entrySet().stream()
                .map(page -> RuleDocument.of(page.getKey() + ".md", page.getValue()))
                .toList());
    }
}
