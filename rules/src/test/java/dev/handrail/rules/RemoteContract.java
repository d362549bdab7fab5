package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.core.rule.RuleSource;
import dev.handrail.core.rule.Rules;
import org.junit.jupiter.api.Test;

/** What every built-in remote source promises besides. */
abstract class RemoteContract extends SourceContract {
    abstract Remote remote();

    abstract RuleSource source(Remote remote);

    abstract void takeDown() throws Exception;

    @Override
    final RuleSource source() {
        return source(remote());
    }

    @Test
    void aLaterProcessServesTheLastGoodCopyAndItsAge() throws Exception {
        publish(new Row("a", "x", "Kept."));
        rules(source()).sync();
        takeDown();

        Rules later = rules(source());

        assertThat(later.sync()).singleElement().satisfies(status -> {
            assertThat(status.failure()).isPresent();
            assertThat(status.age()).isPresent();
        });
        assertThat(later.read("a").own()).isEqualTo("Kept.");
        assertThat(later.select(on()).notices()).singleElement().asString().matches("team: .*copy from \\d+ s ago.*");
    }

    @Test
    void refusesMoreThanItsSizeLimit() throws Exception {
        publish(new Row("a", "x", "word ".repeat(1_000)));

        assertThat(rules(source(remote().withMaxBytes(2_000)))
                        .sync()
                        .get(0)
                        .failure()
                        .orElseThrow())
                .contains("limit of 2000 bytes");
    }
}
