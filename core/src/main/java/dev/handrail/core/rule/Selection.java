package dev.handrail.core.rule;

import dev.handrail.core.FilePath;
import java.util.List;
import java.util.Set;

/**
 * The rules for some {@link Work}.
 *
 * @param verdicts those that apply, with what they extend and import. Each text is here once. The rules that were named
 *     come first, then the core ones, those for the files, and those whose description fits
 * @param ruleFiles every file that holds a rule, whether it applies or not
 * @param notices what may be missing or out of date, such as a source that is down or a context that no rule has
 */
public record Selection(List<Verdict> verdicts, Set<FilePath> ruleFiles, List<String> notices) {
    public Selection {
        verdicts = List.copyOf(verdicts);
        ruleFiles = Set.copyOf(ruleFiles);
        notices = List.copyOf(notices);
    }
}
