package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.handrail.core.HandrailException;
import dev.handrail.core.rule.RuleSource;
import dev.handrail.core.rule.Rules;
import dev.handrail.testing.Project;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GitSourceTest extends RemoteContract {
    private Project team;

    @BeforeEach
    void makeRepository() {
        team = Project.in(scratch.resolve("team")).gitInit().write("other.md", "Not under rules.");
    }

    @Override
    void publish(Row... rows) {
        writeFiles(team, rows);
        team.commit("rules");
    }

    @Override
    Remote remote() {
        return Remote.at("team", team.root().toUri().toString());
    }

    @Override
    RuleSource source(Remote remote) {
        return RuleSources.git(remote, "HEAD", "rules");
    }

    @Override
    void takeDown() {
        team.delete(".git");
    }

    @Test
    void readsABranchATagOrACommitAndNamesTheCommit() {
        publish(new Row("a", "x", "First."));
        String first = team.git("rev-parse", "HEAD").strip();
        team.git("tag", "-a", "v1", "-m", "v1");
        team.git("branch", "stable");
        publish(new Row("a", "x", "Second."));

        for (String ref : List.of("stable", "v1", first, first.substring(0, 8))) {
            Rules rules = rules(RuleSources.git(remote(), ref, "rules/"));
            rules.sync();
            rules.sync();
            assertThat(rules.read("a").own()).isEqualTo("First.");
            assertThat(rules.read("team:a.yaml").rule().origin().revision()).contains(first);
        }
    }

    @Test
    void saysWhatIsNotThere() {
        publish(new Row("a", "x", "First."));

        assertThat(rules(RuleSources.git(remote(), "mian", ""), RuleSources.git(remote(), "main", "rulez"))
                        .sync())
                .extracting(status -> status.failure().orElseThrow())
                .containsExactly("it has no branch or tag 'mian'", "it has no folder 'rulez' at main");
    }

    @Test
    void aRefIsNeverAnOption() {
        assertThatThrownBy(() -> RuleSources.git(remote(), "--upload-pack=touch", ""))
                .isInstanceOf(HandrailException.class);
    }
}
