package dev.handrail.examples.benchmark;

import dev.handrail.core.FilePath;
import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.document.splitter.DocumentSplitters;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import java.util.List;
import java.util.Map;

/** What LangChain4j gives out of the box, sized to the same budget: five segments of up to 1,000 characters. */
final class StockPipeline {
    private final EmbeddingModel model = new AllMiniLmL6V2QuantizedEmbeddingModel();
    private final InMemoryEmbeddingStore<TextSegment> store = new InMemoryEmbeddingStore<>();

    StockPipeline(Map<FilePath, String> files) {
        List<TextSegment> segments = DocumentSplitters.recursive(1_000, 100)
                .splitAll(files.entrySet().stream()
                        .map(file -> Document.from(
                                file.getValue(),
                                Metadata.from("file", file.getKey().value())))
                        .toList());
        store.addAll(model.embedAll(segments).content(), segments);
    }

    List<TextSegment> search(String query) {
        EmbeddingSearchRequest request = EmbeddingSearchRequest.builder()
                .queryEmbedding(model.embed(query).content())
                .maxResults(5)
                .build();
        return store.search(request).matches().stream()
                .map(EmbeddingMatch::embedded)
                .toList();
    }
}
