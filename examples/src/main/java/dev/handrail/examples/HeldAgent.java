package dev.handrail.examples;

import dev.handrail.Handrail;
import dev.handrail.core.workflow.Session;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;

/** A LangChain4j agent that is held to a workflow. Whether it is done is for the gates to say, not for the agent. */
public final class HeldAgent {
    private static final int MAX_TURNS = 5;

    /** LangChain4j implements this. */
    public interface Coder {
        String work(String request);
    }

    private HeldAgent() {}

    /** Returns whether the workflow was completed. {@code editor} has the agent's own {@code @Tool} methods, which change files. */
    public static boolean run(Handrail handrail, ChatModel model, Object editor, String workflow, String target) {
        Coder coder = AiServices.builder(Coder.class)
                .chatModel(model)
                .chatMemory(MessageWindowChatMemory.withMaxMessages(100))
                .contentRetriever(handrail.contentRetriever())
                .toolProvider(handrail.toolProvider())
                .tools(editor)
                .build();
        Session session = handrail.workflows().start(workflow, target);
        for (int turn = 0; turn < MAX_TURNS && session.status() == Session.Status.OPEN; turn++) {
            coder.work("Phase %d of the session %s is open. Call get_current_phase, do it, and call complete_phase."
                    .formatted(session.currentPhase(), session.id()));
            session = handrail.workflows().session(session.id());
        }
        return session.status() == Session.Status.COMPLETE;
    }
}
