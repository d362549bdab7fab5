package dev.handrail.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BriefCommandTest extends CommandFixture {
    @BeforeEach
    void writeNotes() {
        project.write("docs/notes/a.md", "- Win: water use fell by 18%\n- Risk: the pump is old\n");
    }

    @Test
    void aSavedBriefIsCheckedAgainstTodaysNotes() {
        Run written = run("brief", "auto", "notes");
        project.write("docs/brief.md", written.out())
                .write(
                        "docs/brief.json",
                        run("brief", "director", "notes", "--json").out());
        assertThat(written.out()).contains("## Wins\n\n- water use fell by 18% (`a.md:1`)");
        assertThat(run("brief", "check", "brief.md").exit()).isZero();

        project.write("docs/notes/a.md", "- Risk: the pump is old\n- Win: water use fell by 8%\n");

        for (String saved : List.of("brief.md", "brief.json")) {
            Run checked = run("brief", "check", saved);
            assertThat(checked.exit()).isEqualTo(1);
            assertThat(checked.out()).contains("broken  a.md:1", "moved   a.md:1");
        }
    }

    @Test
    void aProjectsFileCannotNameAModelsAddress() {
        project.write(".handrail/config.yaml", "ollama_url: http://127.0.0.1:1\n");

        Run run = run("brief", "director", "notes");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("config.yaml:1", "ollama_url");
    }

    @Test
    void theSemanticPathSaysWhenItHasNoModel() {
        environment.put("RETRIEVAL_BACKEND", "semantic");

        Run run = run("brief", "director", "notes", "--focus", "pump");

        assertThat(run.out()).contains("the pump is old");
        assertThat(run.err()).contains("by keyword");
    }

    @Test
    void anEvalFailsOnWhatIsWorseThanItsBaseline() {
        project.write("docs/cases.jsonl", """
                {"id": "one", "domain": "director", "data_path": "notes", "expected": {"risks": [{"source": "a.md", "line": 2}]}}
                """);
        assertThat(run("eval", "briefs", "cases.jsonl", "--out", "before.json").exit())
                .isZero();
        project.write("docs/notes/a.md", "- Risk: the pump is old\n");

        Run run = run("eval", "briefs", "cases.jsonl", "--baseline", "before.json");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out() + run.err()).contains("recall fell");
    }
}
