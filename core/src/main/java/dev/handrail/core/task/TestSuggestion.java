package dev.handrail.core.task;

import dev.handrail.core.FilePath;

/** A test file that exists, and why it is worth a look. */
public record TestSuggestion(FilePath file, String reason) {}
