package dev.handrail.examples;

import dev.handrail.Handrail;
import dev.handrail.core.search.Passage;
import dev.handrail.core.search.SearchResult;
import java.nio.file.Path;

/** Asks a project's standards a question, and prints where the answers are. */
public final class AskStandards {
    private AskStandards() {}

    public static void main(String[] arguments) {
        try (Handrail handrail = Handrail.open(Path.of(arguments[0]))) {
            // Optional. Without it, the first answers come by keyword while vectors are built in the background.
            handrail.standards().index();

            SearchResult result = handrail.standards().search(arguments[1]);
            for (Passage passage : result.passages()) {
                System.out.println(passage.citation() + "  " + passage.hit().section());
            }
        }
    }
}
