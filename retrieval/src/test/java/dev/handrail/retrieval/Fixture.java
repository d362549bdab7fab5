package dev.handrail.retrieval;

import static java.util.stream.Collectors.joining;

import dev.handrail.core.search.Passage;
import dev.handrail.core.search.SearchResult;
import dev.handrail.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project and a cache for each test, and whatever the test opens on them, closed afterwards. */
abstract class Fixture {
    static final String FILLER = "Nothing of note is said in this sentence, number %d. ";

    Project project;
    Path cache;
    Path folder;

    private final List<MarkdownStandards> opened = new ArrayList<>();

    @BeforeEach
    final void makeProject(@TempDir Path temporary) {
        folder = temporary;
        project = Project.in(temporary.resolve("project"));
        cache = temporary.resolve("cache");
    }

    @AfterEach
    final void closeAll() {
        opened.forEach(MarkdownStandards::close);
    }

    MarkdownStandards.Builder builder() {
        return MarkdownStandards.builder(project.root(), cache);
    }

    MarkdownStandards open(MarkdownStandards.Builder builder) {
        opened.add(builder.build());
        return opened.get(opened.size() - 1);
    }

    MarkdownStandards byKeywords() {
        return open(builder().withoutEmbeddings().live(false));
    }

    static String filler(int first, int sentences) {
        return IntStream.range(first, first + sentences)
                .mapToObj(n -> FILLER.formatted(n))
                .collect(joining())
                .strip();
    }

    static List<String> files(SearchResult result) {
        return result.passages().stream().map(passage -> passage.file().value()).toList();
    }

    static String text(SearchResult result) {
        return result.passages().stream().map(Passage::content).collect(joining("\n"));
    }
}
