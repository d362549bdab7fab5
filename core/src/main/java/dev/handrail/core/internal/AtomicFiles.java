package dev.handrail.core.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes that other processes see whole or not at all. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Replaces a file, making its folders. Survives a kill; after a power cut the reader must check the content. */
    public static void write(Path file, byte[] content) throws IOException {
        replace(file, content, StandardOpenOption.CREATE_NEW);
    }

    /** As {@link #write}, but after a power cut the file has its old content or its new. */
    public static void writeDurably(Path file, byte[] content) throws IOException {
        replace(file, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
    }

    private static void replace(Path file, byte[] content, StandardOpenOption... options) throws IOException {
        Path folder =
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Path temporary = folder.resolve("." + UUID.randomUUID() + ".tmp");
        try {
            Files.write(temporary, content, options);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(temporary);
            throw e;
        }
    }
}
