package dev.handrail.core.brief;

import java.util.List;
import java.util.Optional;

/**
 * How a brief came about.
 *
 * @param router {@code explicit}, a model, or {@code keyword-match}
 * @param retrieval {@code keyword} or {@code semantic}, as it was done
 * @param draftedBy the model whose draft was used, such as {@code claude/claude-haiku-4-5}
 * @param fallbackReason why a model that was asked for has not drafted it
 * @param dropped the model's items that the notes do not support
 */
public record BriefTrace(
        String router,
        String rationale,
        String retrieval,
        Optional<String> focus,
        Optional<String> draftedBy,
        Optional<String> fallbackReason,
        List<CitationCheck> dropped,
        List<ModelCall> modelCalls,
        List<ToolCall> toolCalls) {
    /**
     * A call that a model answered, whether or not the answer was used.
     *
     * @param agent {@code router}, {@code explorer}, {@code drafter}, {@code researcher} or {@code writer}
     * @param inputTokens without those that were read from a cache or written to one
     */
    public record ModelCall(
            String agent,
            String model,
            int inputTokens,
            int outputTokens,
            int cacheReadInputTokens,
            int cacheCreationInputTokens) {}

    /**
     * A model's use of a file tool.
     *
     * @param input its arguments, as JSON
     * @param preview the start of its result or error
     */
    public record ToolCall(String id, String tool, String input, boolean succeeded, String preview) {}

    public BriefTrace {
        dropped = List.copyOf(dropped);
        modelCalls = List.copyOf(modelCalls);
        toolCalls = List.copyOf(toolCalls);
    }
}
