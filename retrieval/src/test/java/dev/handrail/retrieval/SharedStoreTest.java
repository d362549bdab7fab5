package dev.handrail.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.retrieval.internal.embedding.MiniLm;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedStoreTest extends StoreContract {
    private final InMemoryEmbeddingStore<TextSegment> store = new InMemoryEmbeddingStore<>();

    @Override
    MarkdownStandards.Builder withStore(MarkdownStandards.Builder builder) {
        return builder.embeddingStore(store);
    }

    @Test
    void aUsersOwnModelFindsByMeaningAlone() {
        try (MiniLm model = new MiniLm(cache.resolve("native"))) {
            EmbeddingModel own = new EmbeddingModel() {
                @Override
                public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
                    return model.embedAll(segments);
                }
            };
            MarkdownStandards custom = open(withStore(builder().live(false).embeddingModel("own", own)));
            custom.index();

            assertThat(files(custom.search("currency prices"))).startsWith("code/money.md");
        }
    }

    @Test
    void looksPastOtherPeoplesVectorsAndLeavesThemAlone() {
        try (MiniLm model = new MiniLm(cache.resolve("native"))) {
            Embedding perfect =
                    model.embed("which datatype for currency prices?").content();
            IntStream.range(0, 300).forEach(i -> store.add("other-" + i, perfect));
        }

        assertThat(files(standards.search("which datatype for currency prices?")))
                .startsWith("code/money.md");
        assertThat(store.size()).isEqualTo(305);
    }
}
