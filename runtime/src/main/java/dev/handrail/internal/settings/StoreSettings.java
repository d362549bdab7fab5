package dev.handrail.internal.settings;

import dev.handrail.workflow.brief.internal.model.Endpoint;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where vectors come from, and where they are searched.
 *
 * @param service the one that embeds, unless that is done in this process or not at all
 * @param chromaUrl empty if it is not set
 */
public record StoreSettings(
        Model embedding, Optional<Endpoint> service, Store store, String chromaUrl, String chromaCollection) {
    private static final Duration EMBEDDING_TIMEOUT = Duration.ofSeconds(60);

    public enum Model {
        MINILM,
        NONE,
        OLLAMA,
        OPENAI
    }

    public enum Store {
        LOCAL,
        MEMORY,
        CHROMA
    }

    static StoreSettings of(Function<Key, Optional<Written>> find) {
        Optional<Written> embedding = find.apply(Key.EMBEDDING);
        Model model = embedding.map(it -> it.oneOf(Model.class)).orElse(Model.MINILM);
        Store store = find.apply(Key.STORE).map(it -> it.oneOf(Store.class)).orElse(Store.LOCAL);
        return new StoreSettings(
                model,
                embedding
                        .filter(any -> model == Model.OLLAMA || model == Model.OPENAI)
                        .map(it -> serviceOf(it, model, find)),
                store,
                find.apply(Key.CHROMA_URL)
                        .filter(any -> store == Store.CHROMA)
                        .map(Written::url)
                        .orElse(""),
                find.apply(Key.CHROMA_COLLECTION)
                        .map(StoreSettings::collectionOf)
                        .orElse("handrail"));
    }

    private static Endpoint serviceOf(Written setting, Model model, Function<Key, Optional<Written>> find) {
        if (setting.origin() == Origin.PROJECT_FILE) {
            throw setting.invalid("would send the project's text to a service, which a project cannot decide. Use "
                    + Key.EMBEDDING.variable() + ", or your own config.yaml.");
        }
        Function<Key, Optional<String>> text = key -> find.apply(key).map(Written::text);
        if (model == Model.OLLAMA) {
            return new Endpoint(
                    Endpoint.Provider.OLLAMA,
                    find.apply(Key.OLLAMA_URL).map(Written::url).orElse(Endpoint.USUAL_OLLAMA),
                    Optional.empty(),
                    text.apply(Key.OLLAMA_EMBED_MODEL).orElse("nomic-embed-text"),
                    EMBEDDING_TIMEOUT);
        }
        if (text.apply(Key.OPENAI_API_KEY)
                .or(() -> text.apply(Key.OPENAI_BASE_URL))
                .isEmpty()) {
            throw setting.invalid("is openai, so OPENAI_API_KEY or OPENAI_BASE_URL must be set.");
        }
        return new Endpoint(
                Endpoint.Provider.OPENAI,
                find.apply(Key.OPENAI_BASE_URL).map(Written::url).orElse(Endpoint.USUAL_OPENAI),
                text.apply(Key.OPENAI_API_KEY),
                text.apply(Key.OPENAI_EMBED_MODEL).orElse("text-embedding-3-small"),
                EMBEDDING_TIMEOUT);
    }

    private static String collectionOf(Written setting) {
        if (!setting.text().matches("[a-zA-Z0-9][a-zA-Z0-9._-]{1,510}[a-zA-Z0-9]")) {
            throw setting.invalid(
                    "must be 3 to 512 letters, digits, dots, dashes or underscores, with a letter or digit at each end.");
        }
        return setting.text();
    }
}
