package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqliteSourceTest extends DatabaseContract {
    @Override
    Remote remote() {
        return Remote.at("team", "jdbc:sqlite:" + scratch.resolve("rules.db"));
    }

    @Test
    void aMistypedPathMakesNoDatabase() {
        assertThat(rules(source()).sync().get(0).failure()).isPresent();
        assertThat(scratch.resolve("rules.db")).doesNotExist();
    }
}
