package dev.handrail.core.task;

import dev.handrail.core.FilePath;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One run of a verify command, as Handrail observed it.
 *
 * @param exitCode empty if it timed out
 * @param tree the git tree of the content that it started on; empty outside a repository
 * @param changedMeanwhile files that differed when it ended. If there are any, a pass covers nothing
 * @param isReused whether the run was over before this call, on the same content
 * @param tests what to look at, if it failed
 */
public record Verification(
        List<String> command,
        OptionalInt exitCode,
        Optional<String> tree,
        List<FilePath> changedMeanwhile,
        Output output,
        Duration duration,
        boolean isReused,
        List<TestSuggestion> tests) {
    /**
     * The ends of what a command wrote.
     *
     * @param failure the lines that tell of a failure, with those around them; empty if there are none
     * @param tail of both streams together
     * @param file has the first 20 MB and the last 64 KB, for the latest ten runs
     */
    public record Output(String failure, String tail, String stdoutTail, String stderrTail, FilePath file) {}

    public Verification {
        command = List.copyOf(command);
        changedMeanwhile = List.copyOf(changedMeanwhile);
        tests = List.copyOf(tests);
    }

    public boolean passed() {
        return exitCode.equals(OptionalInt.of(0));
    }
}
