package dev.handrail.workflow.task.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.handrail.core.task.CommitResult;
import dev.handrail.core.task.Resumption;
import dev.handrail.core.task.TaskUpdate;
import dev.handrail.core.task.Verification;
import dev.handrail.core.task.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class VerifyTest extends TaskFixture {
    @Test
    void namesTheTreeOfTheWorkingContent() {
        project.write("src/new.py", "untracked");

        Verification run = verify();

        assertThat(run.passed()).isTrue();
        assertThat(project.git("status", "--porcelain")).isEqualTo("?? src/new.py\n");
        assertThat(run.tree())
                .contains(project.commit("all").git("rev-parse", "HEAD^{tree}").strip());
    }

    @Test
    void noCommandIsAnErrorAndSoIsOneThatCannotStart() {
        project.delete(SCRIPT);
        assertThatThrownBy(this::verify).hasMessageContaining("There is no verify command");
        project.write(SCRIPT, "#!/bin/sh\n");
        assertThatThrownBy(this::verify).hasMessageContaining("chmod +x");
    }

    @Test
    void keepsTheFailingPartAndTheEndOfAFlood() throws IOException {
        verifyWith(
                "cat; yes noise | head -c 24000000; printf '\\033[31mFAILED early\\033[0m \\377\\n'; yes noise | head -c 30000000; echo the end; exit 3");

        Verification run = verify();

        assertThat(run.exitCode()).hasValue(3);
        assertThat(run.output().failure()).startsWith("FAILED early \uFFFD");
        assertThat(run.output().tail().strip()).hasSizeLessThan(8_100).endsWith("the end");
        assertThat(Files.size(project.resolve(run.output().file().value()))).isBetween(20_000_000L, 20_100_000L);
    }

    @Test
    void aTimeOutKillsEvenAChildThatWasOrphanedAndIgnoresTerm() {
        verifyWith("(sh -c 'trap \"\" TERM; echo $$ > ../pid; while :; do sleep 1; done' &); echo begun; sleep 60");

        Verification run = tasks.verify(Waiting.PATIENTLY.within(Duration.ofSeconds(2)));

        assertThat(run.exitCode()).isEmpty();
        assertThat(run.output().tail()).contains("begun");
        await().until(this::childIsGone);
    }

    @Test
    void cancellingKillsTheRunAndLeavesNoReceipt() {
        verifyWith("sleep 60 & echo $! > ../pid; echo waiting; wait");

        assertThatThrownBy(() -> tasks.verify(onceWaiting(Waiting.Interest.CANCELS)))
                .hasMessageContaining("cancelled");

        await().until(this::childIsGone);
        assertThat(tasks.resume().lastFailure()).isEmpty();
    }

    @Test
    void aCallerThatGaveUpJoinsTheSameRun() {
        verifyWith("echo waiting; until [ -e ../go ]; do sleep 0.05; done");
        assertThatThrownBy(() -> tasks.verify(onceWaiting(Waiting.Interest.LEAVES)))
                .hasMessageContaining("Call again");
        say(TaskUpdate.Action.START, "Other calls are answered meanwhile");
        outside.write("go", "");

        assertThat(verify().passed()).isTrue();
        assertThat(runs()).isOne();

        verify();
        assertThat(runs()).as("a later call runs it again").isEqualTo(2);
    }

    @Test
    void anotherProcessJoinsThroughTheReceipt() {
        verifyWith("echo waiting; until [ -e ../go ]; do sleep 0.05; done");
        assertThatThrownBy(() -> tasks.verify(onceWaiting(Waiting.Interest.LEAVES)))
                .hasMessageContaining("Call again");

        Verification joined = open(project).verify(Waiting.PATIENTLY.watchedBy((elapsed, line) -> {
            outside.write("go", "");
            return Waiting.Interest.STAYS;
        }));

        assertThat(joined.passed()).isTrue();
        assertThat(runs()).isOne();
    }

    @Test
    void doesNotWaitForADaemonThatKeepsItsOutputOpen() throws IOException {
        verifyWith("sleep 600 & echo $! > ../pid");

        assertThat(verify().passed()).isTrue();

        assertThat(child().orElseThrow().destroy()).isTrue();
    }

    @Test
    void aFailureTakesBackAnEarlierPassOfTheSameContent() {
        verifyWith("test ! -e ../flaky");
        verify();
        outside.write("flaky", "");

        assertThat(verify().passed()).isFalse();
        assertThat(tasks.resume().lastPass()).isNotEqualTo(Resumption.Pass.HOLDS);
    }

    @Test
    void theReleaseCheckIsAnotherCommandAndCoversNoCommit() {
        assertThatThrownBy(() -> tasks.verifyRelease(Waiting.PATIENTLY)).hasMessageContaining("verify_release");
        project.script(".zed/scripts/verify-release", "echo released")
                .commit("release")
                .write("src/a.py", "BROKEN");

        assertThat(tasks.verifyRelease(Waiting.PATIENTLY).output().tail()).contains("released");
        refused(CommitResult.Reason.VERIFY_FAILED);
    }

    private static Waiting onceWaiting(Waiting.Interest interest) {
        return Waiting.PATIENTLY.watchedBy(
                (elapsed, line) -> line.equals("waiting") ? interest : Waiting.Interest.STAYS);
    }

    private Optional<ProcessHandle> child() throws IOException {
        return ProcessHandle.of(
                Long.parseLong(Files.readString(outside.resolve("pid")).strip()));
    }

    /** Where nothing reaps orphans, a killed one stays listed, but has no command. */
    private boolean childIsGone() throws IOException {
        return child().flatMap(it -> it.info().command()).isEmpty();
    }

    @Test
    void aCallerWithMorePatienceExtendsTheRunThatItJoins() {
        verifyWith("echo waiting; sleep 4");
        assertThatThrownBy(
                        () -> tasks.verify(onceWaiting(Waiting.Interest.LEAVES).within(Duration.ofSeconds(3))))
                .hasMessageContaining("Call again");

        assertThat(verify().passed()).isTrue();
    }
}
