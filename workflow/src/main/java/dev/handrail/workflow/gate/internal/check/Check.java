package dev.handrail.workflow.gate.internal.check;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.handrail.core.workflow.Finding;
import java.util.List;
import java.util.stream.Stream;

/** Something that a gate looks at for itself. The records are stored in session files, under these names. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Command.class, name = "command"),
    @JsonSubTypes.Type(value = Changed.class, name = "changed"),
    @JsonSubTypes.Type(value = FileHolds.class, name = "file"),
    @JsonSubTypes.Type(value = Among.class, name = "value"),
    @JsonSubTypes.Type(value = Ticked.class, name = "ticked"),
    @JsonSubTypes.Type(value = Approval.class, name = "approval"),
    @JsonSubTypes.Type(value = Custom.class, name = "custom")
})
public sealed interface Check permits Among, Command, Changed, FileHolds, Ticked, Approval, Custom {
    /** What must hold, in a few words. They may have placeholders. */
    String describe();

    /** Its texts in which placeholders are filled in. */
    Stream<String> templates();

    /**
     * Looks. All the evidence that its templates name is there.
     *
     * @throws HandrailException if it cannot, and then the gate refuses
     */
    List<Finding> judge(Attempt attempt);
}
