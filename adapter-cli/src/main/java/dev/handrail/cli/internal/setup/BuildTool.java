package dev.handrail.cli.internal.setup;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a project is built, as far as its files say.
 *
 * @param commands the one to verify with, and those that workflows name. One that it lacks is empty
 * @param files that decide what those run
 * @param litter what they write. Unless git ignores that, every run changes the content that it was to verify
 * @param hint for a comment in the settings; may be empty
 */
record BuildTool(
        String name, Map<String, List<String>> commands, List<String> files, List<String> litter, String hint) {
    static final List<String> NAMED_COMMANDS = List.of("test", "coverage", "lint");
    private static final String JACOCO = "org.jacoco:jacoco-maven-plugin:0.8.16:";

    static Optional<BuildTool> find(Plan project) {
        return Stream.<Function<Plan, Optional<BuildTool>>>of(
                        BuildTool::maven,
                        BuildTool::gradle,
                        BuildTool::cargo,
                        BuildTool::go,
                        BuildTool::npm,
                        BuildTool::pytest,
                        BuildTool::make)
                .flatMap(kind -> kind.apply(project).stream())
                .findFirst();
    }

    List<String> command(String purpose) {
        return commands.getOrDefault(purpose, List.of());
    }

    private static Optional<BuildTool> maven(Plan project) {
        String maven = (project.has("mvnw") ? "./mvnw" : "mvn") + " --batch-mode ";
        String pom = project.textOf("pom.xml");
        // A project's own agent may be bound already, and two do not get on.
        String coverage = pom.contains("<goal>prepare-agent")
                ? "test jacoco:report"
                : JACOCO + "prepare-agent test " + JACOCO + "report";
        String lint = pom.contains("spotless-maven-plugin")
                ? "spotless:check"
                : pom.contains("maven-checkstyle-plugin") ? "checkstyle:check" : "test-compile";
        return of(
                project,
                "Maven",
                "pom.xml",
                "target/",
                "",
                maven + "verify",
                maven + "test",
                maven + coverage,
                maven + lint);
    }

    private static Optional<BuildTool> gradle(Plan project) {
        String gradle = project.has("gradlew") ? "./gradlew " : "gradle ";
        return of(
                project,
                "Gradle",
                "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
                "build/ .gradle/",
                "Coverage needs the jacoco plugin, with its XML report on.",
                gradle + "check",
                gradle + "cleanTest test",
                gradle + "cleanTest test jacocoTestReport --rerun-tasks",
                gradle + "check -x test");
    }

    private static Optional<BuildTool> cargo(Plan project) {
        return of(
                project,
                "Cargo",
                "Cargo.toml",
                "target/ lcov.info",
                "Coverage needs cargo-llvm-cov. Gates that count tests need JUnit XML, as from cargo-nextest.",
                "cargo test",
                "cargo test",
                "cargo llvm-cov --lcov --output-path lcov.info",
                "cargo clippy");
    }

    private static Optional<BuildTool> go(Plan project) {
        return of(
                project,
                "Go",
                "go.mod",
                "coverage.info",
                "Gates that count tests need JUnit XML, as from gotestsum.",
                "go test ./...",
                "go test -count=1 ./...",
                "go test -coverprofile=coverage.info ./...",
                "go vet ./...");
    }

    private static Optional<BuildTool> npm(Plan project) {
        JsonNode scripts = findJson(project.textOf("package.json")).path("scripts");
        String test = scripts.path("test").asText();
        if (test.isBlank() || test.contains("no test specified")) {
            return Optional.empty();
        }
        String manager = project.has("pnpm-lock.yaml") ? "pnpm" : project.has("yarn.lock") ? "yarn" : "npm";
        String script = manager + " test" + (manager.equals("npm") ? " -- " : " ");
        String lint = scripts.has("lint") ? manager + " run lint" : "";
        String litter = "node_modules/ coverage/ junit.xml lcov.info";
        if (test.contains("vitest")) {
            return of(
                    project,
                    manager,
                    "package.json",
                    litter,
                    "Coverage needs @vitest/coverage-v8.",
                    script + "--run",
                    script + "--run --reporter=default --reporter=junit --outputFile=junit.xml",
                    script + "--run --coverage --coverage.reporter=lcov",
                    lint);
        }
        if (test.matches("node --test[\\w ./-]*") && !scripts.has("pretest")) {
            String reporting =
                    "node --test --test-reporter=spec --test-reporter-destination=stdout --test-reporter=%s --test-reporter-destination=%s"
                            + test.substring("node --test".length());
            return of(
                    project,
                    manager,
                    "package.json",
                    litter,
                    "",
                    manager + " test",
                    reporting.formatted("junit", "junit.xml"),
                    reporting.formatted("lcov", "lcov.info --experimental-test-coverage"),
                    lint);
        }
        return of(
                project,
                manager,
                "package.json",
                litter,
                "Gates that count tests need JUnit XML, as from jest-junit.",
                manager + " test",
                manager + " test",
                scripts.has("coverage")
                        ? manager + " run coverage"
                        : test.contains("jest") ? script + "--coverage" : "",
                lint);
    }

    private static Optional<BuildTool> pytest(Plan project) {
        boolean isNamed = project.has("pytest.ini")
                || project.has("conftest.py")
                || Stream.of("pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt")
                        .anyMatch(file -> project.textOf(file).contains("pytest"));
        if (!isNamed && make(project).isPresent()) {
            return Optional.empty();
        }
        String python = project.has("uv.lock")
                ? "uv run python"
                : project.has("poetry.lock")
                        ? "poetry run python"
                        : project.has(".venv/bin/python") ? ".venv/bin/python" : "python3";
        String pytest = python + " -m pytest";
        boolean hasRuff =
                project.has("ruff.toml") || project.textOf("pyproject.toml").contains("ruff");
        return of(
                project,
                "pytest",
                "pyproject.toml pytest.ini setup.cfg setup.py tox.ini conftest.py requirements.txt",
                "__pycache__/ .pytest_cache/ .coverage junit.xml coverage.xml",
                "Coverage needs pytest-cov.",
                pytest,
                pytest + " --junitxml=junit.xml",
                pytest + " --cov --cov-branch --cov-report=xml",
                hasRuff ? python + " -m ruff check" : "");
    }

    private static Optional<BuildTool> make(Plan project) {
        String makefile = project.textOf("Makefile") + project.textOf("GNUmakefile") + project.textOf("makefile");
        UnaryOperator<String> first = targets -> Stream.of(targets.split(" ", 0))
                .filter(target -> Pattern.compile("(?m)^" + target + " *:(?!=)")
                        .matcher(makefile)
                        .find())
                .findFirst()
                .map(target -> "make " + target)
                .orElse("");
        return of(
                        project,
                        "Make",
                        "Makefile GNUmakefile makefile",
                        "",
                        "",
                        first.apply("verify check test tests"),
                        first.apply("test tests check"),
                        first.apply("coverage cover"),
                        first.apply("lint"))
                .filter(tool -> !tool.command("verify").isEmpty());
    }

    /** Lists and commands are words with spaces between them. Empty if the project has none of the files. */
    private static Optional<BuildTool> of(
            Plan project,
            String name,
            String files,
            String litter,
            String hint,
            String verify,
            String test,
            String coverage,
            String lint) {
        List<String> present = words(files).stream().filter(project::has).toList();
        return Optional.of(new BuildTool(
                        name,
                        Map.of(
                                "verify",
                                words(verify),
                                "test",
                                words(test),
                                "coverage",
                                words(coverage),
                                "lint",
                                words(lint)),
                        present,
                        words(litter),
                        hint))
                .filter(any -> !present.isEmpty());
    }

    private static List<String> words(String line) {
        return line.isEmpty() ? List.of() : List.of(line.strip().split(" +", 0));
    }

    private static JsonNode findJson(String text) {
        try {
            return JsonText.of(text, "{}").at(List.of());
        } catch (LeftAlone e) {
            return JsonText.object();
        }
    }
}
