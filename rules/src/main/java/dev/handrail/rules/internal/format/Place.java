package dev.handrail.rules.internal.format;

import dev.handrail.core.rule.RuleFormat;
import java.util.Locale;
import java.util.Optional;

/**
 * What a file's location says of its rule.
 *
 * @param folder the part of the project that it governs; empty for all of it
 * @param defaultId its id, unless it has one of its own
 */
public record Place(RuleFormat format, String folder, String defaultId) {
    /** A file in one of Handrail's own formats, at this path within its folder of rules. */
    public static Optional<Place> findNative(String path) {
        int dot = path.lastIndexOf('.');
        return switch (path.substring(dot + 1).toLowerCase(Locale.ROOT)) {
            case "yaml", "yml", "json" -> Optional.of(new Place(RuleFormat.YAML, "", path.substring(0, dot)));
            case "md", "markdown", "mdc" -> Optional.of(new Place(RuleFormat.MARKDOWN, "", path.substring(0, dot)));
            default -> Optional.empty();
        };
    }

    public boolean isNative() {
        return format == RuleFormat.YAML || format == RuleFormat.MARKDOWN;
    }
}
