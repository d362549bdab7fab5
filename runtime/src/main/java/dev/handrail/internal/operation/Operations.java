package dev.handrail.internal.operation;

import dev.handrail.core.HandrailException;
import dev.handrail.internal.search.IndexStandards;
import dev.handrail.internal.search.ReadStandard;
import dev.handrail.internal.search.SearchStandards;
import java.util.List;

/** The list of operations. */
public final class Operations {
    public static final Operation<SearchStandards.Request, SearchStandards.Reply> SEARCH = new Operation<>(
            "search_standards",
            "Find the passages of this project's standards and docs that answer a question, cited by file and line."
                    + " Low confidence means that they probably do not cover it.",
            SearchStandards.Request.class,
            SearchStandards.Reply.class,
            true,
            (handrail, request, progress) -> SearchStandards.run(handrail, request));

    public static final Operation<ReadStandard.Request, ReadStandard.Reply> READ = new Operation<>(
            "read_standard",
            "Read more of a file that search cited: some lines, a section, or all of it in pages.",
            ReadStandard.Request.class,
            ReadStandard.Reply.class,
            true,
            (handrail, request, progress) -> ReadStandard.run(handrail.standards(), request));

    public static final Operation<IndexStandards.Request, IndexStandards.Reply> INDEX = new Operation<>(
            "index_standards",
            "Bring the search index up to date, and list the files that were skipped.",
            IndexStandards.Request.class,
            IndexStandards.Reply.class,
            true,
            (handrail, request, progress) ->
                    IndexStandards.Reply.of(handrail.standards().index(progress)));

    private Operations() {}

    public static List<Operation<?, ?>> all() {
        return List.of(SEARCH, READ, INDEX);
    }

    /** Those that an agent is offered. A server indexes by itself. */
    public static List<Operation<?, ?>> defaultTools() {
        return List.of(SEARCH, READ);
    }

    public static Operation<?, ?> named(String name) {
        List<String> known = all().stream().map(Operation::name).toList();
        if (!known.contains(name)) {
            throw HandrailException.notFound(
                    "There is no tool '" + name + "'. There are: " + String.join(", ", known) + ".");
        }
        return all().get(known.indexOf(name));
    }
}
