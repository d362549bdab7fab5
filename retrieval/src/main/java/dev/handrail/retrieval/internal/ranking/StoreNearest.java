package dev.handrail.retrieval.internal.ranking;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.handrail.core.HandrailException;
import dev.handrail.core.internal.Failures;
import dev.handrail.retrieval.internal.index.Entry;
import dev.handrail.retrieval.internal.index.Snapshot;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Searches a LangChain4j store, which it fills from the index. An id is the hash of a model and a text, so a store may
 * be shared: ids that are not in this checkout are passed over, and only a store that is Handrail's own is ever tidied.
 */
public final class StoreNearest implements NearestChunks {
    private static final int BATCH = 500;

    private record Synced(long serial, Map<String, List<Integer>> docsById) {}

    private final EmbeddingStore<TextSegment> store;
    private final boolean owned;
    private final Set<String> sent = new HashSet<>();
    private Synced synced = new Synced(-1, Map.of());

    public StoreNearest(EmbeddingStore<TextSegment> store, boolean owned) {
        this.store = store;
        this.owned = owned;
    }

    @Override
    public BitSet shortlist(Snapshot snapshot, float[] query, BitSet among, int count) throws IOException {
        try {
            return ask(snapshot, query, among, count);
        } catch (RuntimeException e) {
            throw new HandrailException(
                    HandrailException.Code.FAULT, "The vector store failed (" + Failures.reason(e) + ").", e);
        }
    }

    private BitSet ask(Snapshot snapshot, float[] query, BitSet among, int count) throws IOException {
        Map<String, List<Integer>> docsById = sync(snapshot).docsById();
        int wanted = Math.min(count, among.cardinality());
        BitSet shortlist = new BitSet();
        // Stores differ in the filters they support, so ask for more until enough of the answers are eligible.
        for (int asked = count; ; asked *= 8) {
            List<EmbeddingMatch<TextSegment>> matches = store.search(EmbeddingSearchRequest.builder()
                            .queryEmbedding(Embedding.from(query))
                            .maxResults(asked)
                            .build())
                    .matches();
            matches.forEach(match ->
                    docsById.getOrDefault(match.embeddingId(), List.of()).forEach(shortlist::set));
            shortlist.and(among);
            if (shortlist.cardinality() >= wanted || matches.size() < asked) {
                return shortlist;
            }
        }
    }

    private synchronized Synced sync(Snapshot snapshot) throws IOException {
        if (synced.serial() == snapshot.serial()) {
            return synced;
        }
        Map<String, List<Integer>> docsById = snapshot.embedded().stream()
                .boxed()
                .collect(groupingBy(doc -> meaningOf(snapshot, doc).key().toString()));
        List<String> missing =
                docsById.keySet().stream().filter(id -> !sent.contains(id)).toList();
        for (int from = 0; from < missing.size(); from += BATCH) {
            List<String> ids = missing.subList(from, Math.min(missing.size(), from + BATCH));
            List<Integer> docs = ids.stream()
                    .map(id -> requireNonNull(docsById.get(id)).get(0))
                    .toList();
            List<Embedding> embeddings = new ArrayList<>();
            for (int doc : docs) {
                embeddings.add(Embedding.from(snapshot.vectors(doc).whole()));
            }
            if (!owned) {
                // Stores do not agree on what adding a known id does.
                store.removeAll(ids);
            }
            store.addAll(
                    ids,
                    embeddings,
                    docs.stream()
                            .map(doc ->
                                    TextSegment.from(snapshot.entry(doc).chunk().section()))
                            .toList());
            sent.addAll(ids);
        }
        Set<String> gone = sent.stream().filter(id -> !docsById.containsKey(id)).collect(toSet());
        if (owned && !gone.isEmpty()) {
            store.removeAll(gone);
            sent.removeAll(gone);
        }
        synced = new Synced(snapshot.serial(), docsById);
        return synced;
    }

    private static Entry.Embedded meaningOf(Snapshot snapshot, int doc) {
        return (Entry.Embedded) snapshot.entry(doc).meaning();
    }
}
