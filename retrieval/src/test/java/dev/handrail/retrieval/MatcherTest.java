package dev.handrail.retrieval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatcherTest {
    private static final List<String> DESCRIPTIONS = List.of(
            "migrations: Database schema migrations",
            "accessibility: Make web pages usable with screen readers and keyboards",
            "releases: Guidelines for tagging and publishing a release");

    @TempDir
    Path folder;

    private MarkdownStandards.Builder standards() {
        return MarkdownStandards.builder(folder, folder.resolve(".cache"));
    }

    @Test
    void matchesByMeaningAndLeavesOutWhatDoesNotFit() {
        try (MarkdownStandards standards = standards().build()) {
            assertThat(standards.matcher().fitting("blind users cannot navigate our site", DESCRIPTIONS))
                    .containsExactly(1);
            assertThat(standards.matcher().fitting("follow the guidelines to speed up the ray tracer", DESCRIPTIONS))
                    .isEmpty();
        }
    }

    @Test
    void matchesByWordsWithoutAModel() {
        try (MarkdownStandards standards = standards().withoutEmbeddings().build()) {
            assertThat(standards.matcher().fitting("write a migration", DESCRIPTIONS))
                    .containsExactly(0);
            assertThat(standards.matcher().fitting("make use of the guidelines", DESCRIPTIONS))
                    .isEmpty();
        }
    }

    @Test
    void embedsManyDescriptionsInTheBackground() {
        List<String> many = Stream.concat(IntStream.range(0, 110).mapToObj(i -> "recipe " + i), DESCRIPTIONS.stream())
                .toList();
        try (MarkdownStandards standards = standards().build()) {
            await().untilAsserted(
                            () -> assertThat(standards.matcher().fitting("blind users cannot navigate our site", many))
                                    .containsExactly(111));
        }
    }
}
