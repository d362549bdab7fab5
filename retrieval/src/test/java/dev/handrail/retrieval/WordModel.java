package dev.handrail.retrieval;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** A user's own embedding model: a bag of hashed words. It records what it is asked, and can be held up or broken. */
final class WordModel implements EmbeddingModel {
    final List<String> read = new CopyOnWriteArrayList<>();
    volatile CompletableFuture<?> gate = CompletableFuture.completedFuture(null);

    @Override
    public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
        gate.join();
        segments.forEach(segment -> read.add(segment.text()));
        return Response.from(segments.stream().map(WordModel::bagOfWords).toList());
    }

    private static Embedding bagOfWords(TextSegment segment) {
        float[] vector = new float[100];
        Pattern.compile("\\W+")
                .splitAsStream(segment.text().toLowerCase(Locale.ROOT))
                .forEach(word -> vector[Math.floorMod(word.hashCode(), 100)]++);
        return Embedding.from(vector);
    }
}
