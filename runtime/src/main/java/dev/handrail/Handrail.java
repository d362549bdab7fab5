package dev.handrail;

import static java.util.Objects.requireNonNull;

import dev.handrail.core.HandrailException;
import dev.handrail.core.internal.Confinement;
import dev.handrail.core.search.Standards;
import dev.handrail.internal.settings.Environment;
import dev.handrail.internal.settings.Settings;
import dev.handrail.retrieval.MarkdownStandards;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One project, as Handrail sees it. Open it once, share it between threads, and close it.
 *
 * <pre>{@code
 * try (Handrail handrail = Handrail.open(Path.of("."))) {
 *     for (Passage passage : handrail.standards().search("how do we retry?").passages()) {
 *         System.out.println(passage.citation());
 *     }
 * }
 * }</pre>
 *
 * <p>Opening reads the settings and nothing else. Each part starts when it is first used.
 */
public final class Handrail implements AutoCloseable {
    private final Path root;
    private final Settings settings;
    private final boolean live;
    private final Optional<NamedModel> model;
    private final Optional<EmbeddingStore<TextSegment>> store;
    private @Nullable MarkdownStandards standards;
    private boolean closed;

    private record NamedModel(String id, EmbeddingModel model) {}

    private Handrail(Builder builder) {
        root = Confinement.existingFolder(builder.root);
        settings = Settings.load(root, builder.settings, new Environment(builder.environment));
        live = builder.live;
        model = builder.model;
        store = builder.store;
    }

    /**
     * Opens the project in a folder, with the settings that it and the environment give.
     *
     * @throws HandrailException if there is no such folder, or a setting is wrong
     */
    public static Handrail open(Path root) {
        return builder(root).open();
    }

    public static Builder builder(Path root) {
        return new Builder(root);
    }

    /** The project's folder, as a real path. */
    public Path root() {
        return root;
    }

    public Standards standards() {
        return markdownStandards();
    }

    /** Starts indexing in the background and returns at once, so that the first search need not wait. */
    public void warmUp() {
        markdownStandards().warmUp();
    }

    private synchronized MarkdownStandards markdownStandards() {
        if (closed) {
            throw new IllegalStateException("this Handrail is closed");
        }
        if (standards == null) {
            standards = buildStandards();
        }
        return standards;
    }

    private MarkdownStandards buildStandards() {
        MarkdownStandards.Builder builder = MarkdownStandards.builder(root, settings.cacheFolder())
                .folders(settings.standards())
                .exclude(settings.exclude())
                .home(settings.home())
                .cacheMaxBytes(settings.cacheMaxBytes())
                .queryCacheTime(settings.queryCacheTime())
                .live(live);
        if (model.isPresent()) {
            builder.embeddingModel(model.get().id(), model.get().model());
        } else if (settings.embedding() == Settings.Model.NONE) {
            builder.withoutEmbeddings();
        }
        if (store.isPresent()) {
            builder.sharedStore(store.get());
        } else if (settings.store() == Settings.Store.MEMORY) {
            builder.privateStore(new InMemoryEmbeddingStore<>());
        }
        return builder.build();
    }

    /** Stops every thread and frees every lock. Vectors that are done stay in the cache. */
    @Override
    public synchronized void close() {
        closed = true;
        if (standards != null) {
            standards.close();
        }
    }

    /** Opens a project with more than its own settings. */
    public static final class Builder {
        private final Path root;
        private final Map<String, String> settings = new LinkedHashMap<>();
        private Map<String, String> environment = System.getenv();
        private boolean live = true;
        private Optional<NamedModel> model = Optional.empty();
        private Optional<EmbeddingStore<TextSegment>> store = Optional.empty();

        private Builder(Path root) {
            this.root = requireNonNull(root);
        }

        /** Sets a key of {@code config.yaml}, above every other source. Separate a list's items with commas. */
        public Builder set(String key, String value) {
            settings.put(requireNonNull(key), requireNonNull(value));
            return this;
        }

        /** Takes settings, and the home folder, from these variables instead of the process's own. */
        public Builder environment(Map<String, String> variables) {
            environment = Map.copyOf(variables);
            return this;
        }

        /**
         * Whether to watch files and build vectors in the background, as by default. Switch it off in a program that
         * asks a question and ends.
         */
        public Builder live(boolean live) {
            this.live = live;
            return this;
        }

        /**
         * Embeds with this model instead of the one in the settings. It is called from several threads, and not closed.
         *
         * @param id names its vectors in the cache, so it must change whenever the model does
         */
        public Builder embeddingModel(String id, EmbeddingModel model) {
            this.model = Optional.of(new NamedModel(requireNonNull(id), requireNonNull(model)));
            return this;
        }

        /** Searches vectors in this store instead of the one in the settings. Other data in it is left alone. */
        public Builder embeddingStore(EmbeddingStore<TextSegment> store) {
            this.store = Optional.of(store);
            return this;
        }

        /** Opens the project, or throws a {@link HandrailException} if there is no such folder or a setting is wrong. */
        public Handrail open() {
            return new Handrail(this);
        }
    }
}
