package dev.handrail.workflow.brief.internal.model;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.List;

/** A chat model, with its own way of being made to answer in a given shape. Its methods throw what its client throws. */
public interface Model {
    int MAX_TOKENS = 4_096;

    /** Such as {@code claude/claude-haiku-4-5}. */
    String name();

    ChatResponse chat(ChatRequest request);

    /** The answer is the arguments of a call of that tool, or else a JSON text. */
    ChatResponse shaped(List<ChatMessage> messages, ToolSpecification shape);

    /** A message without anything secret that a service may have put into it. */
    default String redacted(String message) {
        return message;
    }
}
