package dev.handrail.retrieval.internal.corpus;

import dev.handrail.core.FilePath;
import java.nio.file.Path;

/** A markdown file, with the hash that its bytes had when it was listed. */
public record CorpusFile(FilePath path, Path boundary, Path location, String hash) {}
