package dev.handrail.internal.search;

import static java.util.Objects.requireNonNullElse;

import dev.handrail.core.FilePath;
import dev.handrail.core.HandrailException;
import dev.handrail.core.LineRange;
import dev.handrail.core.internal.Text;
import dev.handrail.core.search.Excerpt;
import dev.handrail.core.search.Standards;
import dev.handrail.internal.operation.Argument;
import dev.handrail.internal.operation.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The operation {@code read_standard}. */
public final class ReadStandard {
    private static final int DEFAULT_CHARS = 6_500;
    private static final int MIN_CHARS = 100;
    private static final Pattern WITH_LINES = Pattern.compile("(.+?)(?::|#L)(\\d{1,9})(?:-L?(\\d{1,9}))?");
    private static final Pattern WITH_HEADING = Pattern.compile("(?i)(.+?\\.(?:md[xc]?|markdown))#(.+)");

    public record Request(
            @Argument(value = "A file as search cites it, or file:12-30, or file#heading", required = true)
            String ref,

            @Argument("First line, from 1") @Nullable Integer startLine,
            @Argument("Last line, included") @Nullable Integer endLine,

            @Argument("A section to read, instead of lines") @Nullable
            String heading,

            @Argument("The next_offset of the page before") @Nullable
            Integer offset,

            @Argument("Page size, default 6500") @Nullable Integer maxChars) {}

    /** A page. {@code nextOffset} is there if more follows: ask again, with it as {@code offset}. */
    public record Reply(
            String file,
            int startLine,
            int endLine,
            int totalLines,
            @Nullable Integer nextOffset,
            String content) {}

    private ReadStandard() {}

    public static Reply run(Standards standards, Request request) {
        Excerpt excerpt = select(standards, request);
        Text text = new Text(excerpt.content() + "\n");
        int offset = requireNonNullElse(request.offset(), 0);
        int size = requireNonNullElse(request.maxChars(), DEFAULT_CHARS);
        if (offset < 0 || offset > excerpt.content().length()) {
            throw HandrailException.invalidArgument(
                    "The offset must be from 0 to " + excerpt.content().length() + ".");
        }
        if (size < MIN_CHARS) {
            throw HandrailException.invalidArgument("A page has at least " + MIN_CHARS + " characters.");
        }
        Reply page = page(excerpt, text, offset, size);
        while (request.maxChars() == null
                && size > MIN_CHARS
                && Json.write(page).length() > Json.MAX_REPLY_CHARS) {
            size = size * 9 / 10;
            page = page(excerpt, text, offset, size);
        }
        return page;
    }

    private static Reply page(Excerpt excerpt, Text text, int offset, int size) {
        String content = excerpt.content();
        int end = Text.cut(content, offset, size);
        int linesAbove = excerpt.lines().first() - 1;
        return new Reply(
                excerpt.file().value(),
                linesAbove + text.lineAt(offset),
                linesAbove + text.lineAt(end),
                excerpt.totalLines(),
                end == content.length() ? null : content.charAt(end) == '\n' ? end + 1 : end,
                content.substring(offset, end));
    }

    /** Lines or a heading in the arguments win over those in the reference. */
    private static Excerpt select(Standards standards, Request request) {
        String ref = request.ref().strip();
        if (ref.isEmpty()) {
            throw HandrailException.invalidArgument("Name the file to read.");
        }
        Matcher lines = WITH_LINES.matcher(ref);
        Matcher heading = WITH_HEADING.matcher(ref);
        FilePath file = new FilePath(lines.matches() ? lines.group(1) : heading.matches() ? heading.group(1) : ref);
        boolean hasRange = request.startLine() != null || request.endLine() != null;
        if (request.heading() != null && !request.heading().isBlank()) {
            if (hasRange) {
                throw HandrailException.invalidArgument("Give a heading or lines, not both.");
            }
            return standards.read(file, request.heading());
        }
        if (hasRange) {
            return standards.read(
                    file,
                    new LineRange(
                            requireNonNullElse(request.startLine(), 1),
                            requireNonNullElse(request.endLine(), Integer.MAX_VALUE)));
        }
        if (lines.matches()) {
            int first = Integer.parseInt(lines.group(2));
            return standards.read(
                    file, new LineRange(first, lines.group(3) == null ? first : Integer.parseInt(lines.group(3))));
        }
        return heading.matches() ? standards.read(file, heading.group(2)) : standards.read(file);
    }
}
