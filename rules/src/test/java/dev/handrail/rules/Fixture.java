package dev.handrail.rules;

import dev.handrail.core.rule.Rule;
import dev.handrail.core.rule.RuleProblem;
import dev.handrail.core.rule.RuleQuery;
import dev.handrail.core.rule.RuleSource;
import dev.handrail.core.rule.Rules;
import dev.handrail.core.rule.Verdict;
import dev.handrail.core.rule.Work;
import dev.handrail.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project, a home and a cache of a test's own, and the libraries opened on them. */
abstract class Fixture {
    @TempDir
    Path scratch;

    Project project;
    private final List<RuleLibrary> opened = new ArrayList<>();

    @BeforeEach
    void makeProject() {
        project = Project.in(scratch.resolve("project")).gitInit();
    }

    @AfterEach
    void closeLibraries() {
        opened.forEach(RuleLibrary::close);
    }

    RuleLibrary.Builder library() {
        return RuleLibrary.builder(project.root(), scratch.resolve("cache"));
    }

    Rules open(RuleLibrary.Builder builder) {
        RuleLibrary library = builder.build();
        opened.add(library);
        return library.rules();
    }

    Rules rules(RuleSource... sources) {
        RuleLibrary.Builder builder = library();
        Stream.of(sources).forEach(builder::source);
        return open(builder);
    }

    static List<String> ids(Rules rules, RuleQuery query) {
        return rules.list(query).rules().stream().map(Rule::id).toList();
    }

    static List<String> problems(Rules rules) {
        return rules.list(RuleQuery.ALL).problems().stream()
                .map(RuleProblem::toString)
                .toList();
    }

    static List<String> applying(Rules rules, Work work) {
        return rules.select(work).verdicts().stream()
                .filter(verdict -> verdict.outcome() == Verdict.Outcome.APPLIES)
                .map(verdict -> verdict.rule().id())
                .toList();
    }

    static Work on(String... files) {
        return Work.on("").withFiles(List.of(files));
    }

    static String yaml(String id, String more) {
        return "id: " + id + "\ndescription: About " + id + "\n" + more + "\nrule: Text of " + id + "\n";
    }
}
