package dev.handrail.internal.settings;

import dev.handrail.core.rule.RuleBundle;
import dev.handrail.core.rule.RuleSource;
import java.io.IOException;

/** Stands in for a source that cannot be used, so that the reason shows among the problems. */
public record UnusableSource(String name, String reason) implements RuleSource {
    @Override
    public RuleBundle fetch(RuleBundle last) throws IOException {
        throw new IOException(reason);
    }

    @Override
    public boolean isLocal() {
        return true;
    }
}
