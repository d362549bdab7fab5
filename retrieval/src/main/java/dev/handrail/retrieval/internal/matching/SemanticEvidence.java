package dev.handrail.retrieval.internal.matching;

import dev.handrail.core.HandrailException;
import dev.handrail.core.brief.EvidenceSearch;
import dev.handrail.core.internal.Failures;
import dev.handrail.retrieval.internal.embedding.Embedder;
import dev.handrail.retrieval.internal.embedding.VectorCache;
import dev.handrail.retrieval.internal.embedding.Vectors;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.CosineSimilarity;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.RelevanceScore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Scores lines by meaning, with search's model and cache. A line's id is the hash of the model and its text, so none is ever stale. */
public final class SemanticEvidence implements EvidenceSearch {
    private static final int MAX_NEW_LINES = 3_000;

    /** Below this cosine, two sentences have nothing to do with each other. */
    private static final double RELATED = 0.3;

    private final Optional<Embedder> embedder;
    private final VectorCache cache;
    private final Optional<EmbeddingStore<TextSegment>> store;
    private final Set<String> sent = new HashSet<>();

    /** With no store, vectors are compared here. */
    public SemanticEvidence(
            Optional<Embedder> embedder, VectorCache cache, Optional<EmbeddingStore<TextSegment>> store) {
        this.embedder = embedder;
        this.cache = cache;
        this.store = store;
    }

    @Override
    public synchronized List<Double> score(String focus, List<String> lines) {
        Embedder model = embedder.orElseThrow(() -> fault("The setting 'embedding' is none.", null));
        Map<String, Embedding> byId = embed(model, lines);
        Embedding query = Embedding.from(model.embedQuery(List.of(focus)).get(0).whole());
        Map<String, Double> cosines = new HashMap<>();
        store.ifPresentOrElse(
                it -> ask(it, query, byId, cosines),
                () -> byId.forEach((id, line) -> cosines.put(id, CosineSimilarity.between(query, line))));
        return lines.stream()
                .map(line -> cosines.getOrDefault(model.keyOf(line).toString(), 0.0))
                .map(cosine -> cosine < RELATED ? 0 : Math.min(1, cosine))
                .toList();
    }

    private Map<String, Embedding> embed(Embedder model, List<String> lines) {
        Map<String, Embedding> byId = new HashMap<>();
        List<String> missing = new ArrayList<>();
        lines.stream()
                .distinct()
                .filter(line -> line.codePoints().anyMatch(Character::isLetterOrDigit))
                .forEach(line -> cache.find(model.keyOf(line))
                        .ifPresentOrElse(
                                found -> byId.put(model.keyOf(line).toString(), Embedding.from(found.whole())),
                                () -> missing.add(line)));
        for (int from = 0; from < Math.min(MAX_NEW_LINES, missing.size()); from += model.batchSize()) {
            List<String> batch = missing.subList(from, Math.min(missing.size(), from + model.batchSize()));
            List<Vectors> vectors = model.embed(batch);
            for (int i = 0; i < batch.size(); i++) {
                byId.put(
                        model.keyOf(batch.get(i)).toString(),
                        Embedding.from(vectors.get(i).whole()));
                keep(model.keyOf(batch.get(i)), vectors.get(i));
            }
        }
        if (missing.size() > MAX_NEW_LINES) {
            throw fault(
                    missing.size() - MAX_NEW_LINES + " lines have no vectors yet. Each brief builds " + MAX_NEW_LINES
                            + " more.",
                    null);
        }
        return byId;
    }

    private void keep(UUID key, Vectors vectors) {
        try {
            cache.put(key, vectors);
        } catch (IOException e) {
            // It is embedded again next time.
        }
    }

    /** The store may hold much else, so it is asked for more until it has given all that is related. */
    private void ask(
            EmbeddingStore<TextSegment> vectors,
            Embedding query,
            Map<String, Embedding> byId,
            Map<String, Double> cosines) {
        try {
            List<String> ids =
                    byId.keySet().stream().filter(id -> !sent.contains(id)).toList();
            if (!ids.isEmpty()) {
                vectors.removeAll(ids);
                vectors.addAll(
                        ids,
                        ids.stream().map(byId::get).toList(),
                        Collections.nCopies(ids.size(), TextSegment.from("a line of a note")));
                sent.addAll(ids);
            }
            List<EmbeddingMatch<TextSegment>> matches = List.of();
            for (int asked = 0; matches.size() == asked; ) {
                asked = Math.max(byId.size() + 1, asked * 8);
                matches = vectors.search(EmbeddingSearchRequest.builder()
                                .queryEmbedding(query)
                                .maxResults(asked)
                                .minScore(RelevanceScore.fromCosineSimilarity(RELATED))
                                .build())
                        .matches();
            }
            matches.forEach(
                    match -> cosines.put(match.embeddingId(), CosineSimilarity.fromRelevanceScore(match.score())));
        } catch (RuntimeException e) {
            throw fault("The vector store failed (" + Failures.reason(e) + ").", e);
        }
    }

    private static HandrailException fault(String message, @Nullable Throwable cause) {
        return new HandrailException(HandrailException.Code.FAULT, message, cause);
    }
}
