package dev.handrail.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.testing.Project;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RulesCommandsTest extends CommandFixture {
    @BeforeEach
    void writeRules() {
        project.write("AGENTS.md", "Be kind.\n")
                .write(".cursor/rules/docs.mdc", "---\ndescription: Prose\nglobs: docs/*.md\n---\nShort sentences.\n")
                .write(
                        ".handrail/rules/shop.yaml",
                        "id: shop\ndescription: Shop\ncontext: Shop\nrule: Prices in cents.");
    }

    @Test
    void listsAndShowsRules() {
        assertThat(run("rules", "list", "--all").out()).isEqualTo("""
                shop                    on request in Shop  Shop
                AGENTS.md               always
                .cursor/rules/docs.mdc  docs/*.md           Prose
                """);
        assertThat(run("rules", "list", "--no-core").out())
                .startsWith(".cursor")
                .hasLineCount(1);
        assertThat(run("rules", "show", "docs").out()).isEqualTo("Short sentences.\n");
        assertThat(run("rules", "show", "docs", "--json").out()).contains("\"hash\":", "\"content\":\"Short");
        assertThat(run("rules", "show", "shpo").exit()).isEqualTo(2);
    }

    @Test
    void whyTakesAFileFromTheWorkingFolder() {
        assertThat(run("rules", "why", "new.md").out()).isEqualTo("""
                yes  AGENTS.md               always applies
                yes  .cursor/rules/docs.mdc  docs/new.md matches docs/*.md
                no   shop                    only in the context Shop
                """);
    }

    @Test
    void contextShowsRulesThenPassages() {
        assertThat(run("context", "git", "hooks", "-f", "git.md", "--context", "shop")
                        .out())
                .containsSubsequence("Be kind.", "Short sentences.", "Prices in cents.", "docs/git.md:1-5");
    }

    @Test
    void checkFailsOnAnErrorAndWhenStrictOnAWarning() {
        project.write(".cursor/rules/ignored.md", "Text.");
        assertThat(run("rules", "check").exit()).isZero();
        assertThat(run("rules", "check", "--strict").exit()).isEqualTo(1);

        project.write("CLAUDE.md", "See @docs/gone.md");

        assertThat(run("rules", "check")).satisfies(run -> {
            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.out()).startsWith("CLAUDE.md: error: its import @docs/gone.md is broken");
        });
    }

    @Test
    void onlyAYesAtATerminalApproves() {
        Project.in(project.resolve("vendor"))
                .gitInit()
                .write("inner.md", "Inner.")
                .commit("rules");
        project.write(".handrail/config.yaml", "rule_sources: [{git: vendor}]");

        assertThat(run("y\n", false, "approve").err()).contains("git: vendor", "Only a person");
        assertThat(run("\n", true, "approve").exit()).isEqualTo(1);
        assertThat(run("call", "approve").exit()).isEqualTo(2);
        assertThat(run("rules", "show", "inner").exit()).isEqualTo(2);

        assertThat(run("y\n", true, "approve").exit()).isZero();

        assertThat(run("rules", "sync").out()).startsWith("ok  vendor");
        assertThat(run("rules", "show", "inner").out()).isEqualTo("Inner.\n");
    }
}
