package dev.handrail.core.search;

import dev.handrail.core.FilePath;
import dev.handrail.core.LineRange;

/**
 * Lines of a file as they are on disk now.
 *
 * @param content exactly those lines, joined by {@code \n}
 * @param totalLines how many lines the whole file has
 */
public record Excerpt(FilePath file, LineRange lines, String content, int totalLines) {}
