package dev.handrail.internal.settings;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Where traces go. These come from the variables that each service documents, never from a project's file.
 *
 * @param otel the {@code OTEL_} variables
 * @param withText whether spans hold queries, passages and prompts
 * @param langSmith for experiments too, so it is there even if {@code tracesToLangSmith} is off
 */
public record TraceSettings(
        Map<String, String> otel,
        Optional<Service> honeyHive,
        Optional<Service> langSmith,
        boolean tracesToLangSmith,
        boolean withText) {

    /** An account. Its URL has no path of an API. */
    public record Service(String url, String key, String project) {
        @Override
        public String toString() {
            return url;
        }
    }

    static TraceSettings of(Environment process, Environment dotEnv, boolean withText) {
        Map<String, String> all = new HashMap<>(dotEnv.variables());
        all.putAll(process.variables());
        Environment variables = new Environment(all);
        BiPredicate<String, String> is = (name, value) ->
                variables.find(name).filter(value::equalsIgnoreCase).isPresent();
        Function<String, Optional<String>> url = name -> variables.find(name).map(it -> it.replaceFirst("/+$", ""));
        return new TraceSettings(
                all.entrySet().stream()
                        .filter(it -> it.getKey().startsWith("OTEL_")
                                && !it.getValue().isBlank())
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
                variables
                        .find("HH_API_KEY")
                        .filter(any -> is.test("HONEYHIVE_ENABLED", "true")
                                && !is.test("HH_OTLP_ENABLED", "false")
                                && !is.test("HH_TEST_MODE", "true"))
                        .map(key -> new Service(
                                url.apply("HH_API_URL").orElse("https://api.dp1.us.honeyhive.ai"),
                                key,
                                variables
                                        .find("HONEYHIVE_PROJECT")
                                        .or(() -> variables.find("HH_PROJECT"))
                                        .orElse("handrail"))),
                variables
                        .find("LANGSMITH_API_KEY")
                        .map(key -> new Service(
                                url.apply("LANGSMITH_ENDPOINT").orElse("https://api.smith.langchain.com"),
                                key,
                                variables.find("LANGSMITH_PROJECT").orElse("handrail"))),
                is.test("LANGSMITH_TRACING", "true"),
                withText);
    }

    /** Whether the standard variables ask for an OTLP export. */
    public boolean exportsByOtel() {
        String exporter = otel.getOrDefault("OTEL_TRACES_EXPORTER", "");
        return exporter.isEmpty()
                ? otel.containsKey("OTEL_EXPORTER_OTLP_ENDPOINT")
                        || otel.containsKey("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
                : exporter.contains("otlp");
    }

    public boolean isOn() {
        return !"true".equalsIgnoreCase(otel.get("OTEL_SDK_DISABLED"))
                && (exportsByOtel() || honeyHive.isPresent() || (tracesToLangSmith && langSmith.isPresent()));
    }

    /** Without the headers, which hold keys. */
    @Override
    public String toString() {
        return isOn() ? "tracing" : "no tracing";
    }
}
