package dev.handrail.examples.benchmark;

import dev.handrail.Handrail;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Ten times the passages against the passages once. A stand-in embeds, at almost no cost, so the ratios show Handrail's
 * own work with no constant model time to flatter them. Every copy has the same words, so every posting list is ten
 * times as long.
 */
final class Scaling {
    private static final int COPIES = 10;
    private static final int DIMENSION = 384;

    private Scaling() {}

    static void measure(Workload workload) throws IOException {
        Path small = workload.copy("small/0", text -> marked(text, 0));
        for (int i = 0; i < COPIES; i++) {
            int copy = i;
            workload.copy("large/" + copy, text -> marked(text, copy));
        }
        try (Handrail warmUp = open(workload, small, "warm-up")) {
            warmUp.standards().index();
        }
        try (Handrail once = open(workload, small, "once");
                Handrail tenfold = open(workload, workload.scratch().resolve("large"), "tenfold")) {
            double onceMillis = Timings.millisOf(once.standards()::index);
            Timings.ratio(
                    "Index time, 10x the passages",
                    Timings.millisOf(tenfold.standards()::index) / 1000,
                    onceMillis / 1000,
                    "s");
            List<Timings> timings =
                    Timings.race(workload.queries(), List.of(tenfold.standards()::search, once.standards()::search));
            Timings.ratio(
                    "Query p95, 10x the passages",
                    timings.get(0).percentile(95),
                    timings.get(1).percentile(95),
                    "ms");
        }
    }

    /** Makes each copy's text its own, so that neither the vector cache nor the removal of repeats saves any work. */
    private static String marked(String text, int copy) {
        return text.replaceAll("(?m)(?<=[\\p{L}\\p{N}.:])$", " " + copy);
    }

    private static Handrail open(Workload workload, Path root, String cache) {
        return workload.handrail(root, cache)
                .embeddingModel("stand-in", new StandIn())
                .open();
    }

    /** The sum of a pseudo-random vector for each word: dense like a real one, and near for texts that share words. */
    private static final class StandIn implements EmbeddingModel {
        private static final float[] NOISE = noise();

        @Override
        public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
            return Response.from(segments.stream().map(StandIn::embedWords).toList());
        }

        private static Embedding embedWords(TextSegment segment) {
            float[] vector = new float[DIMENSION];
            for (String word : segment.text().split(" ", 0)) {
                int from = Math.floorMod(word.hashCode(), NOISE.length - DIMENSION);
                for (int i = 0; i < DIMENSION; i++) {
                    vector[i] += NOISE[from + i];
                }
            }
            return Embedding.from(vector);
        }

        private static float[] noise() {
            Random random = new Random(1);
            float[] noise = new float[1 << 16];
            IntStream.range(0, noise.length).forEach(i -> noise[i] = (float) random.nextGaussian());
            return noise;
        }
    }
}
