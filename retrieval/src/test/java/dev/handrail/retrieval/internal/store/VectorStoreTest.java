package dev.handrail.retrieval.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VectorStoreTest {
    @Test
    void aVectorThatCannotBeReadIsNotBlamedOnTheStoreAndIsOfferedAgain() {
        InMemoryEmbeddingStore<TextSegment> vectors = new InMemoryEmbeddingStore<>();
        VectorStore store = VectorStore.of(vectors, true);
        UncheckedIOException damage = new UncheckedIOException(new IOException("cut short"));

        assertThatThrownBy(() -> store.offer(Set.of("a"), id -> {
                    throw damage;
                }))
                .isSameAs(damage);
        store.offer(Set.of("a"), id -> new float[] {1, 0});

        assertThat(vectors.size()).isOne();
    }
}
