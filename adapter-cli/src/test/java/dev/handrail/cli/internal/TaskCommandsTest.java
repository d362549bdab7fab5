package dev.handrail.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskCommandsTest extends CommandFixture {
    @BeforeEach
    void addVerify() {
        project.write(".handrail/config.yaml", "verify: [sh, check.sh]")
                .write("check.sh", "! grep -r BROKEN docs")
                .commit("init");
    }

    @Test
    void takesATaskFromStartToAudit() {
        assertThat(run("task", "start", "Write", "the", "guide", "--next", "outline it")
                        .out())
                .isEqualTo("T-1 (open): Write the guide\n");
        project.write("docs/guide.md", "BROKEN");
        assertThat(run("verify"))
                .matches(run -> run.exit() == 1)
                .matches(run -> run.out().contains("Failed with exit code 1"));
        assertThat(run("commit", "-m", "Add a guide").exit()).isOne();
        assertThat(run("resume").out()).contains("Next step: outline it", "docs/guide.md:BROKEN", "Verified: no");

        project.write("docs/guide.md", "Whole.");
        assertThat(run("commit", "-m", "Add a guide", "-m", "Body.", "guide.md").out())
                .endsWith(" Add a guide\n");

        assertThat(run("audit", "HEAD~..").exit()).isZero();
        assertThat(run("audit", "HEAD"))
                .matches(run -> run.exit() == 1)
                .matches(run -> run.out().contains("not verified"));
        assertThat(run("audit", "HEAD~..", "--rerun").out()).contains("passes");
    }

    @Test
    void aPersonApprovesAChangeToTheScript() {
        project.write("check.sh", "true");
        assertThat(run("commit", "-m", "Relax").err()).contains("check.sh", "handrail approve");

        assertThat(run("y\n", true, "approve").err()).contains("+true");

        assertThat(run("commit", "-m", "Relax").exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 1_500, 7_400})
    void resumeKeepsToItsBudgetAndKeepsEveryPart(int budget) {
        String words = " \"quoted\"\n".repeat(1_000);
        run("task", "start", "Goal" + words, "--next", "Step" + words, "--intent", "Wish" + words);
        run("task", "note", "Note" + words);
        IntStream.range(0, 300).forEach(i -> project.write("docs/" + i, "BROKEN"));
        run("verify");

        assertThat(run("resume", "--json", "--max-chars", "" + budget).out().strip())
                .hasSizeLessThanOrEqualTo(budget)
                .contains("Goal", "Step", "Wish", "Note", "last_failure", "more_changed_files");
    }

    @Test
    void aCommandWrittenAsOneTextIsExplained() {
        project.write(".handrail/config.yaml", "verify: make test && make lint");

        assertThat(run("verify"))
                .matches(run -> run.exit() == 2)
                .extracting(Run::err)
                .asString()
                .contains("config.yaml:1");
    }

    @Test
    void aFlagNeitherUnprotectsAFileNorEarnsATrailer() {
        project.write(".handrail/config.yaml", "verify: [sh, check.sh]\nprotected: pom.xml")
                .commit("protect")
                .write("pom.xml", "");
        assertThat(run("commit", "-m", "x", "--set", "protected=").err())
                .contains("Protected files have changed: pom.xml");

        assertThat(run("y\n", true, "approve").exit()).isZero();
        assertThat(run("commit", "-m", "x", "--set", "verify=true").err()).contains("another command");
        assertThat(run("audit", "HEAD~..").exit()).isOne();
    }
}
