package dev.handrail.core.workflow;

/**
 * A kind of check of your own. A workflow uses it by the name that it was registered under, as in
 * {@code - ticket: "${evidence.id}"}. It may be called from several threads. If it throws, the gate refuses.
 */
@FunctionalInterface
public interface CheckKind {
    /** Looks for itself, and says what it saw. */
    Finding check(Request request);

    /**
     * What a check is given.
     *
     * @param target from the project's root
     * @param argument what follows its name in the workflow, with placeholders filled in. Single values are all text
     * @param evidence what was accepted earlier, and what is offered now
     */
    record Request(String target, Value argument, Value.Fields evidence) {}
}
