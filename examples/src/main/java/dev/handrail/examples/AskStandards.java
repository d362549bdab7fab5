package dev.handrail.examples;

import dev.handrail.Handrail;
import dev.handrail.core.context.ServedRule;
import dev.handrail.core.context.TaskContext;
import dev.handrail.core.rule.Work;
import dev.handrail.core.search.Passage;
import java.nio.file.Path;
import java.util.List;

/** Prints the rules for a file, and where the standards answer a question. Arguments: the project, the question, the file. */
public final class AskStandards {
    private AskStandards() {}

    public static void main(String[] arguments) {
        try (Handrail handrail = Handrail.open(Path.of(arguments[0]))) {
            // Optional. Without it, the first answers come by keyword while vectors are built in the background.
            handrail.standards().index();
            TaskContext context = handrail.context(Work.on(arguments[1]).withFiles(List.of(arguments[2])));
            for (ServedRule served : context.rules()) {
                System.out.println(served.rule().id() + "  " + served.reason());
            }
            for (Passage passage : handrail.standards().search(arguments[1]).passages()) {
                System.out.println(passage.citation() + "  " + passage.hit().section());
            }
        }
    }
}
