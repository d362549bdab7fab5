package dev.handrail.internal.settings;

import dev.handrail.workflow.brief.internal.model.Endpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * What briefs may be made with.
 *
 * @param endpoints those that are set up, in the order in which one is taken
 * @param notices of what was set but not understood
 */
public record BriefSettings(List<Endpoint> endpoints, boolean isSemantic, List<String> notices) {
    private static final int USUAL_TIMEOUT_SECONDS = 45;

    static BriefSettings of(Function<Key, Optional<Written>> find) {
        Function<Key, Optional<String>> text = key -> find.apply(key).map(Written::text);
        Function<Key, Optional<String>> url = key -> find.apply(key).map(Written::url);
        Duration timeout = Duration.ofSeconds(find.apply(Key.MODEL_TIMEOUT_SECONDS)
                .map(Written::positiveNumber)
                .orElse(USUAL_TIMEOUT_SECONDS));
        List<Endpoint> endpoints = new ArrayList<>();
        if (text.apply(Key.ANTHROPIC_API_KEY).isPresent()) {
            endpoints.add(new Endpoint(
                    Endpoint.Provider.CLAUDE,
                    url.apply(Key.ANTHROPIC_BASE_URL).orElse("https://api.anthropic.com"),
                    text.apply(Key.ANTHROPIC_API_KEY),
                    text.apply(Key.CLAUDE_MODEL).orElse("claude-haiku-4-5-20251001"),
                    timeout));
        }
        text.apply(Key.OPENAI_MODEL)
                .filter(any -> text.apply(Key.OPENAI_API_KEY)
                        .or(() -> text.apply(Key.OPENAI_BASE_URL))
                        .isPresent())
                .ifPresent(model -> endpoints.add(new Endpoint(
                        Endpoint.Provider.OPENAI,
                        url.apply(Key.OPENAI_BASE_URL).orElse(Endpoint.USUAL_OPENAI),
                        text.apply(Key.OPENAI_API_KEY),
                        model,
                        timeout)));
        if (text.apply(Key.OLLAMA_URL).or(() -> text.apply(Key.OLLAMA_MODEL)).isPresent()) {
            endpoints.add(new Endpoint(
                    Endpoint.Provider.OLLAMA,
                    url.apply(Key.OLLAMA_URL).orElse(Endpoint.USUAL_OLLAMA),
                    Optional.empty(),
                    text.apply(Key.OLLAMA_MODEL).orElse("llama3.2"),
                    timeout));
        }
        String backend = text.apply(Key.RETRIEVAL_BACKEND).orElse("keyword").toLowerCase(Locale.ROOT);
        return new BriefSettings(
                endpoints,
                backend.matches("semantic|chroma"),
                backend.matches("semantic|chroma|keyword|local_files")
                        ? List.of()
                        : List.of("RETRIEVAL_BACKEND is '" + backend
                                + "', not keyword or semantic, so keyword was used."));
    }
}
