package dev.handrail.retrieval;

class LocalStoreTest extends StoreContract {
    @Override
    MarkdownStandards.Builder withStore(MarkdownStandards.Builder builder) {
        return builder;
    }
}
