package dev.handrail.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.internal.operation.Operation;
import dev.handrail.internal.operation.Operations;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    @Test
    void theReferenceHasEveryToolAndArgument() throws IOException {
        String reference = Files.readString(Launcher.CHECKOUT.resolve("docs/reference.md"));

        for (Operation<?, ?> operation : Operations.all()) {
            String heading = "### `" + operation.name() + "`";
            assertThat(reference).contains(heading);
            String section = reference.substring(reference.indexOf(heading)).split("\n##", 2)[0];
            operation
                    .inputSchema()
                    .get("properties")
                    .fieldNames()
                    .forEachRemaining(name -> assertThat(section).contains("| `" + name + "` |"));
        }
    }
}
