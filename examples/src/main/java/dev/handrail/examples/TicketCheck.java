package dev.handrail.examples;

import dev.handrail.core.workflow.CheckKind;
import dev.handrail.core.workflow.Finding;
import dev.handrail.core.workflow.Value;
import java.util.function.Predicate;

/**
 * A kind of check of your own. Register it with {@code Handrail.builder(root).check("ticket", new TicketCheck(...))},
 * and a workflow can say {@code - ticket: "${evidence.id}"}.
 */
public record TicketCheck(Predicate<String> isOpenInTracker) implements CheckKind {
    @Override
    public Finding check(Request request) {
        boolean isOpen = request.argument() instanceof Value.Text id && isOpenInTracker.test(id.text());
        return Finding.observed(
                "the ticket is open", isOpen, isOpen ? "the tracker says so" : "the tracker has no such open ticket");
    }
}
