package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.core.rule.RuleBundle;
import dev.handrail.core.rule.RuleDocument;
import dev.handrail.core.rule.RuleQuery;
import dev.handrail.core.rule.RuleSource;
import dev.handrail.core.rule.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How any remote source is treated, shown with one of a user's own. */
class RemoteSourcesTest extends Fixture {
    private static final RuleBundle ONE_RULE = RuleBundle.of(List.of(RuleDocument.of("wiki.md", "From the wiki.\r\n")));

    static class Scripted implements RuleSource {
        private final Callable<RuleBundle> script;

        Scripted(Callable<RuleBundle> script) {
            this.script = script;
        }

        @Override
        public String name() {
            return "wiki";
        }

        @Override
        public RuleBundle fetch(RuleBundle last) throws Exception {
            return script.call();
        }
    }

    private static RuleSource hanging() {
        return new Scripted(() -> {
            new CountDownLatch(1).await();
            return ONE_RULE;
        });
    }

    @Test
    void theFirstCallWaitsForAQuickSource() {
        assertThat(rules(new Scripted(() -> ONE_RULE)).read("wiki").own()).isEqualTo("From the wiki.\n");
    }

    @Test
    void aSourceThatHangsStopsNoOther() {
        project.write("AGENTS.md", "Local.");
        Rules rules = rules(hanging());

        assertThat(applying(rules, on())).containsExactly("AGENTS.md");
        assertThat(problems(rules)).singleElement().asString().contains("has not answered yet");
    }

    @Test
    void aSourceThatHangsServesItsCopyMeanwhile() {
        rules(new Scripted(() -> ONE_RULE)).sync();

        assertThat(applying(open(library().source(hanging()).refreshTime(Duration.ZERO)), on()))
                .containsExactly("wiki");
    }

    @Test
    void commandsInARowAskADeadSourceOnce() {
        AtomicInteger asked = new AtomicInteger();
        RuleSource dead = new Scripted(() -> {
            throw new IOException("refused " + asked.incrementAndGet());
        });

        for (int i = 0; i < 3; i++) {
            assertThat(problems(open(library().source(dead).live(false))))
                    .singleElement()
                    .asString()
                    .contains("refused 1");
        }
    }

    @Test
    void aDamagedCopyIsFetchedAgain() throws IOException {
        rules(new Scripted(() -> ONE_RULE)).sync();
        try (Stream<Path> files = Files.walk(scratch.resolve("cache"))) {
            Files.writeString(
                    files.filter(file -> file.endsWith("copy.json")).findFirst().orElseThrow(), "{\"docu");
        }

        assertThat(ids(rules(new Scripted(() -> ONE_RULE)), RuleQuery.ALL)).containsExactly("wiki");
    }

    @Test
    void aRemoteShowsNoSecret() {
        assertThat(Remote.at("a", "https://me:pw@host/rules?key=k").withSecret("s"))
                .hasToString("https://host/rules");
    }
}
