package dev.handrail.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.handrail.internal.operation.Json;
import dev.handrail.testing.Project;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A real {@code handrail serve}, on a port of its own. */
final class Served implements AutoCloseable {
    final Process process;
    final String url;
    private final HttpClient http = HttpClient.newHttpClient();

    Served(Launcher launcher, Project project, String... options) throws IOException {
        ProcessBuilder serve = launcher.command(
                Launcher.SCRIPT.toString(),
                "serve",
                "--port",
                "0",
                "--json",
                "--root",
                project.root().toString());
        serve.command().addAll(List.of(options));
        process = serve.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        url = Json.parse(process.inputReader(UTF_8).readLine(), "The first line")
                .get("url")
                .asText();
    }

    /** With JSON that is written with single quotes. */
    CompletableFuture<JsonNode> call(String operation, String arguments) {
        return http.sendAsync(
                        HttpRequest.newBuilder(URI.create(url + "/api/" + operation))
                                .POST(HttpRequest.BodyPublishers.ofString(arguments.replace('\'', '"')))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> Json.parse(response.body(), "The answer"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
