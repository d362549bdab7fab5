package dev.handrail.retrieval;

import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;

class MemoryStoreTest extends StoreContract {
    @Override
    MarkdownStandards.Builder withStore(MarkdownStandards.Builder builder) {
        return builder.privateStore(new InMemoryEmbeddingStore<>());
    }
}
