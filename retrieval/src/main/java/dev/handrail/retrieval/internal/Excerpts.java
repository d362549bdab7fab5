package dev.handrail.retrieval.internal;

import dev.handrail.core.FilePath;
import dev.handrail.core.HandrailException;
import dev.handrail.core.LineRange;
import dev.handrail.core.internal.Confinement;
import dev.handrail.core.internal.Suggestions;
import dev.handrail.core.internal.Text;
import dev.handrail.core.search.Excerpt;
import dev.handrail.retrieval.internal.corpus.Corpus;
import dev.handrail.retrieval.internal.corpus.CorpusFile;
import dev.handrail.retrieval.internal.corpus.Listing;
import dev.handrail.retrieval.internal.markdown.Labels;
import dev.handrail.retrieval.internal.markdown.Outline;
import dev.handrail.retrieval.internal.markdown.Outline.Section;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads files of the corpus, and no others. Needs no index. */
public final class Excerpts {
    private static final int HEADINGS_TO_LIST = 30;
    /** From the strictest to that of an anchor, under which 2.1.10 and 2.11.0 are the same. */
    private static final List<UnaryOperator<String>> SPELLINGS = List.of(
            String::strip,
            Labels::normalTag,
            heading -> Labels.normalTag(heading).replace("-", ""));

    private record Opened(FilePath path, Text text) {
        Excerpt excerpt(LineRange lines) {
            return new Excerpt(path, lines, text.lines(lines), text.lineCount());
        }
    }

    private final Corpus corpus;
    private final Path root;

    public Excerpts(Corpus corpus, Path root) {
        this.corpus = corpus;
        this.root = root;
    }

    public Excerpt whole(FilePath file) {
        return lines(file, new LineRange(1, Integer.MAX_VALUE));
    }

    public Excerpt lines(FilePath file, LineRange lines) {
        Opened opened = open(file);
        int count = opened.text().lineCount();
        if (lines.first() > count) {
            throw HandrailException.invalidArgument(
                    opened.path() + " ends at line " + count + ", so it has no line " + lines.first() + ".");
        }
        return opened.excerpt(new LineRange(lines.first(), Math.min(lines.last(), count)));
    }

    public Excerpt section(FilePath file, String heading) {
        Opened opened = open(file);
        Outline outline = new Outline(opened.text());
        List<Section> titled =
                outline.sections().stream().filter(it -> !it.path().isEmpty()).toList();
        List<String> asPath = List.of(heading.split("[>›]", -1));
        return SPELLINGS.stream()
                .flatMap(spelling -> Stream.of(List.of(heading), asPath)
                        .flatMap(wanted ->
                                titled.stream().filter(section -> endsWith(section.path(), wanted, spelling))))
                .findFirst()
                .map(section -> opened.excerpt(outline.extentOf(section)))
                .orElseThrow(() -> noSuchHeading(opened.path(), heading, titled));
    }

    private static boolean endsWith(List<String> path, List<String> wanted, UnaryOperator<String> spelling) {
        List<String> tail = path.subList(Math.max(0, path.size() - wanted.size()), path.size());
        return tail.stream()
                .map(spelling)
                .toList()
                .equals(wanted.stream().map(spelling).toList());
    }

    private static HandrailException noSuchHeading(FilePath file, String heading, List<Section> sections) {
        List<String> titles = sections.stream()
                .map(it -> it.path().get(it.path().size() - 1))
                .distinct()
                .toList();
        String known = titles.size() > HEADINGS_TO_LIST || titles.isEmpty()
                ? Suggestions.didYouMean(heading, titles)
                : " It has: " + String.join("; ", titles) + ".";
        return HandrailException.notFound(file + " has no heading '" + heading + "'." + known);
    }

    private Opened open(FilePath written) {
        FilePath path = normal(written);
        Listing listing = corpus.scan();
        CorpusFile file = listing.find(path).orElseThrow(() -> notInCorpus(path, listing));
        // A file that is saved between the listing and the read is listed again.
        Text text = corpus.findText(file)
                .or(() -> corpus.scan().find(path).flatMap(corpus::findText))
                .orElseThrow(() -> HandrailException.notFound(path + " is being changed or deleted. Try again."));
        return new Opened(file.path(), text);
    }

    private FilePath normal(FilePath written) {
        String slashed = written.value().replace('\\', '/');
        try {
            Path path = root.resolve(slashed).normalize();
            return path.startsWith(root) && !path.equals(root)
                    ? new FilePath(Confinement.relative(root, path))
                    : written;
        } catch (InvalidPathException e) {
            return written;
        }
    }

    private static HandrailException notInCorpus(FilePath path, Listing listing) {
        List<String> names =
                listing.files().keySet().stream().map(FilePath::value).toList();
        return HandrailException.notFound(listing.skipped().stream()
                .filter(problem -> problem.file().equals(path))
                .map(problem -> path + " is skipped: " + problem.reason() + ".")
                .findFirst()
                .orElseGet(() -> path + " is not among the indexed markdown files."
                        + Suggestions.didYouMean(path.value(), names)));
    }
}
