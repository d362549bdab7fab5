package dev.handrail.workflow.gate.internal.report;

import dev.handrail.core.FilePath;
import java.util.regex.Pattern;

/**
 * One test in a report.
 *
 * @param place all that the report says of where it is: its class, its suite and its file
 */
public record TestCase(String name, String className, String place, Outcome outcome) {
    /** An error counts as a failure. */
    public enum Outcome {
        PASSED,
        FAILED,
        SKIPPED
    }

    public String label() {
        return className.isEmpty() ? name : className + "." + name;
    }

    /** Runners for the JVM and Python name a test's file or class. Others may name only the test, which is then looked for. */
    public boolean isIn(String path, String source) {
        String stem = new FilePath(path).name().replaceFirst("\\.\\w+$", "");
        if (Pattern.compile("(?<![\\w-])" + Pattern.quote(stem) + "(?![\\w-])")
                .matcher(place)
                .find()) {
            return true;
        }
        String own = name.replaceFirst("^.*(?:::| > )", "")
                .replaceFirst("^(Test\\w+)/.*", "$1")
                .replaceFirst("^" + Pattern.quote(className) + " (?=.)", "")
                .strip();
        return !path.matches(".*\\.(?:java|py)") && own.length() > 3 && source.contains(own);
    }

    TestCase with(Outcome other) {
        return new TestCase(name, className, place, outcome == Outcome.FAILED ? outcome : other);
    }
}
