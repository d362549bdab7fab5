package dev.handrail.workflow.brief.internal.model;

/** A model was not there, or gave nothing that can be used. Its message is the reason, without a full stop. */
public final class ModelFailure extends Exception {
    public ModelFailure(String reason) {
        super(reason);
    }

    ModelFailure(String reason, Throwable cause) {
        super(reason, cause);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
