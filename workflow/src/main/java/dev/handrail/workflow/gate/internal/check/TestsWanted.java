package dev.handrail.workflow.gate.internal.check;

import static java.util.stream.Collectors.joining;

import dev.handrail.core.workflow.Finding;
import dev.handrail.workflow.gate.internal.report.JUnitXml;
import dev.handrail.workflow.gate.internal.report.ReportFiles;
import dev.handrail.workflow.gate.internal.report.TestCase;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code junit}: what the JUnit XML of a run must show.
 *
 * @param of a test file, whose own cases must be among those that ran
 * @param required false if a run that writes no report is judged by its exit code alone
 */
public record TestsWanted(String report, @Nullable String of, boolean required) {
    private static final int CASES_TO_NAME = 10;

    String describe(boolean expectsFailure) {
        return (expectsFailure ? "a test" : "tests")
                + (of == null ? "" : " of " + of)
                + (expectsFailure ? " fails" : " ran, and none failed");
    }

    Stream<String> templates() {
        return Stream.concat(Stream.of(report), Stream.ofNullable(of));
    }

    Optional<Finding> judge(ReportFiles written, boolean expectsFailure, Attempt attempt) {
        String subject = attempt.placeholders().fill(describe(expectsFailure));
        String glob = attempt.placeholders().fill(report);
        List<List<TestCase>> reports = written.read(glob, JUnitXml::read);
        if (reports.isEmpty()) {
            return Optional.of(Finding.observed(
                            subject,
                            false,
                            "this run wrote no JUnit XML at " + glob + ". An older report does not count"))
                    .filter(finding -> required);
        }
        List<TestCase> ran = reports.stream()
                .flatMap(List::stream)
                .filter(test -> test.outcome() != TestCase.Outcome.SKIPPED)
                .toList();
        List<TestCase> own = of == null
                ? ran
                : attempt.paths(of).stream()
                        .flatMap(path -> {
                            String source = ProjectPaths.read(attempt.root(), path);
                            return ran.stream().filter(test -> test.isIn(path, source));
                        })
                        .toList();
        List<TestCase> failed = (expectsFailure ? own : ran)
                .stream()
                        .filter(test -> test.outcome() == TestCase.Outcome.FAILED)
                        .toList();
        String seen = ran.size() + " ran" + (of == null ? "" : ", " + own.size() + " of them from that file") + "; "
                + failed.size() + " failed"
                + (failed.isEmpty()
                        ? ""
                        : failed.stream()
                                .limit(CASES_TO_NAME)
                                .map(TestCase::label)
                                .collect(joining(", ", ": ", "")));
        return Optional.of(Finding.observed(subject, !own.isEmpty() && failed.isEmpty() != expectsFailure, seen));
    }
}
