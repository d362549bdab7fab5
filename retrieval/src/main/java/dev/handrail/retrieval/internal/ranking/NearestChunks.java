package dev.handrail.retrieval.internal.ranking;

import dev.handrail.retrieval.internal.index.Snapshot;
import java.io.IOException;
import java.util.BitSet;

/** Where the vector half of a search looks. Implementations are safe for many threads. */
public interface NearestChunks {
    /**
     * Shortlists chunks for a query. The shortlist may hold more than was asked for; the caller scores it exactly.
     *
     * @param among embedded chunks of the snapshot, and the only ones that may come back
     */
    BitSet shortlist(Snapshot snapshot, float[] query, BitSet among, int count) throws IOException;

    /** Puts the snapshot's vectors where they are searched now, rather than at the next search. Says how many others it removed. */
    default int fill(Snapshot snapshot, boolean prunes) {
        return 0;
    }
}
