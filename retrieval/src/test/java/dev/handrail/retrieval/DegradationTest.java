package dev.handrail.retrieval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.handrail.core.search.Passage;
import dev.handrail.core.search.RetrievalMethod;
import dev.handrail.core.search.SearchResult;
import dev.handrail.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DegradationTest extends Fixture {
    private final WordModel model = new WordModel();

    @BeforeEach
    void writePages() {
        project.write("a.md", "# Zoo\n\nFeed the walrus.").write("b.md", "# Pond\n\nGroom the heron.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flip", "truncate", "empty"})
    void rebuildsAfterDamageToAnyOneFileOfTheCache(String damage) throws IOException {
        assertHybridAfterIndexing();
        for (int i = 0; i < cacheFiles().size(); i++) {
            Path file = cacheFiles().get(i);
            byte[] bytes = Files.readAllBytes(file);
            if (bytes.length > 0) {
                bytes[bytes.length / 2] ^= 0x55;
                Files.write(
                        file,
                        Arrays.copyOf(
                                bytes,
                                damage.equals("flip") ? bytes.length : damage.equals("empty") ? 0 : bytes.length / 2));
                assertHybridAfterIndexing();
            }
        }
    }

    @Test
    void embedsAgainWhenBothTheIndexAndTheVectorsAreDamaged() throws IOException {
        assertHybridAfterIndexing();
        for (Path file : cacheFiles()) {
            Files.writeString(file, "garbage");
        }

        assertHybridAfterIndexing();
        assertThat(model.read).filteredOn(text -> text.contains("Feed")).hasSize(2);
    }

    @Test
    void goesOnWhenTheCacheIsDeletedUnderIt() {
        MarkdownStandards standards =
                open(builder().embeddingModel("words", model).live(false));
        standards.index();
        Project.in(folder).delete("cache");
        project.write("c.md", "Walk the ibis.");

        assertThat(files(standards.search("ibis"))).startsWith("c.md");
        assertThat(standards.index().method()).isEqualTo(RetrievalMethod.HYBRID);
    }

    @Test
    void scansFilesWhenThereCanBeNoIndex() throws IOException {
        Files.writeString(cache, "a file where the cache should be");

        SearchResult result = byKeywords().search("feeding a walrus");

        assertThat(result.method()).isEqualTo(RetrievalMethod.GREP_FALLBACK);
        assertThat(result.passages()).extracting(Passage::citation).containsExactly("a.md:1-3");
        assertThat(result.notices()).singleElement().asString().contains("HANDRAIL_CACHE_DIR");
        assertThatThrownBy(() -> byKeywords().index()).hasMessageContaining("The index cannot be used");
    }

    @Test
    void fallsBackToKeywordsWhileTheModelFails() {
        MarkdownStandards standards =
                open(builder().embeddingModel("words", model).live(false));
        CompletableFuture<?> down = CompletableFuture.failedFuture(new IOException("connection refused"));

        model.gate = down;
        assertThatThrownBy(standards::index).hasMessageContaining("connection refused");
        model.gate = CompletableFuture.completedFuture(null);
        assertThat(standards.index().method()).isEqualTo(RetrievalMethod.HYBRID);
        model.gate = down;
        SearchResult result = standards.search("walrus");

        assertThat(result.method()).isEqualTo(RetrievalMethod.KEYWORD);
        assertThat(files(result)).containsExactly("a.md");
        assertThat(result.notices()).singleElement().asString().contains("connection refused");
    }

    @Test
    void evictsUnusedIndexesAndVectorsOverTheCapButNotItsOwnIndex() throws IOException {
        assertHybridAfterIndexing();

        MarkdownStandards other = open(builder().withoutEmbeddings().live(false).cacheMaxBytes(1));
        other.index();

        assertThat(cacheFiles().stream()
                        .filter(file -> !file.endsWith("pruned"))
                        .map(Path::getParent)
                        .distinct())
                .hasSize(1);
        assertThat(other.search("walrus").method()).isEqualTo(RetrievalMethod.KEYWORD);
    }

    private void assertHybridAfterIndexing() {
        try (MarkdownStandards standards =
                builder().embeddingModel("words", model).live(false).build()) {
            standards.index();
            assertThat(standards.search("walrus").method()).isEqualTo(RetrievalMethod.HYBRID);
            assertThat(files(standards.search("walrus"))).startsWith("a.md");
        }
    }

    private List<Path> cacheFiles() throws IOException {
        try (Stream<Path> files = Files.walk(cache)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
