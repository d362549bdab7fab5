package dev.handrail.workflow.task.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.handrail.core.HandrailException;
import dev.handrail.core.task.AuditedCommit;
import dev.handrail.core.task.AuditedCommit.Trailer;
import dev.handrail.core.task.Waiting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest extends TaskFixture {
    @Test
    void tellsVerifiedCommitsFromAmendedAndPlainOnes() {
        project.write("src/a.py", "x");
        committed();
        project.write("src/b.py", "x");
        committed();
        project.write("src/b.py", "amended").git("commit", "-qa", "--amend", "--no-edit");
        project.commit("plain");

        assertThat(tasks.audit("HEAD~3..HEAD"))
                .extracting(AuditedCommit::trailer)
                .containsExactly(Trailer.MISSING, Trailer.DIFFERS, Trailer.MATCHES);
    }

    @Test
    void aRerunBelievesNeitherATrailerNorTheCommitsOwnScript() {
        project.write("src/a.py", "fine").commit("plain");
        project.write("src/b.py", "BROKEN").script(SCRIPT, "exit 0").git("add", ".");
        project.commit("forged\n\nHandrail-Tree: " + project.git("write-tree"));

        assertThat(tasks.audit("HEAD~2.."))
                .extracting(AuditedCommit::isVerified)
                .containsExactly(true, false);
        assertThat(tasks.reverify("HEAD~2..", Waiting.PATIENTLY))
                .extracting(AuditedCommit::isVerified)
                .containsExactly(false, true);
        assertThat(project.git("status", "--porcelain")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--output=x", "nowhere..HEAD", " "})
    void refusesWhatIsNoRange(String range) {
        assertThatThrownBy(() -> tasks.audit(range))
                .isInstanceOf(HandrailException.class)
                .hasMessageContaining("range");
    }
}
