package dev.handrail.cli.internal.setup;

import dev.handrail.internal.settings.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** This computer, as its variables describe it. */
public record Machine(Map<String, String> variables) {
    private static final String OS = System.getProperty("os.name").toLowerCase(Locale.ROOT);

    Path home() {
        return new Environment(variables).home();
    }

    Path applicationFolder() {
        return OS.contains("mac")
                ? home().resolve("Library/Application Support")
                : find(OS.startsWith("windows") ? "APPDATA" : "XDG_CONFIG_HOME")
                        .map(Path::of)
                        .orElse(home().resolve(".config"));
    }

    /** The script that started this process, by the name that it was called by, which outlasts an upgrade. */
    String launcher() {
        return find("HANDRAIL_LAUNCHER").orElse("handrail");
    }

    /** For a file that a team may share: the bare name, if that finds this very launcher. */
    String sharedLauncher() {
        return isThisLauncher("handrail") && !OS.startsWith("windows") ? "handrail" : launcher();
    }

    boolean isThisLauncher(String command) {
        return findProgram(command, Path.of("")).isPresent()
                && findProgram(command, Path.of("")).equals(findProgram(launcher(), Path.of("")));
    }

    /** Its real path. A name with a slash is from a folder, and any other is looked for on the PATH. */
    Optional<Path> findProgram(String name, Path folder) {
        Stream<String> places = name.matches(".*[/\\\\].*")
                ? Stream.of(folder.toAbsolutePath().toString())
                : Stream.of(find("PATH").orElse("").split(File.pathSeparator, 0))
                        .filter(place -> !place.isEmpty());
        return places.flatMap(place ->
                        Stream.of("", ".cmd", ".exe").flatMap(ending -> findExecutable(place, name + ending).stream()))
                .findFirst();
    }

    private static Optional<Path> findExecutable(String folder, String name) {
        try {
            return Optional.of(Path.of(folder).resolve(name).toRealPath())
                    .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    Optional<String> find(String name) {
        return new Environment(variables).find(name);
    }

    /** One word for a POSIX shell. */
    static String quoted(String word) {
        return word.matches("[\\w./=:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
