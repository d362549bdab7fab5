package dev.handrail.internal.settings;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The variables of a process, and the user's folders that follow from them and the platform. */
public record Environment(Map<String, String> variables) {
    private static final String OS = System.getProperty("os.name").toLowerCase(Locale.ROOT);

    /** An empty variable counts as unset. */
    public Optional<String> find(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    public Path home() {
        return Path.of(find("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    Path cacheFolder() {
        Path fallback = home().resolve(OS.contains("mac") ? "Library/Caches" : ".cache");
        return folder("XDG_CACHE_HOME", "LOCALAPPDATA", fallback);
    }

    Path configFolder() {
        return folder("XDG_CONFIG_HOME", "APPDATA", home().resolve(".config"));
    }

    private Path folder(String xdg, String windows, Path fallback) {
        return find(xdg)
                .or(() -> OS.startsWith("windows") ? find(windows) : Optional.empty())
                .map(Path::of)
                .orElse(fallback)
                .resolve("handrail");
    }
}
