package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.handrail.core.rule.Rules;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** {@code .ci/run} starts the server and sets the variable, or fails. */
@EnabledIfEnvironmentVariable(named = "TEST_POSTGRES_URL", matches = ".+")
class PostgresSourceTest extends DatabaseContract {
    @Override
    Remote remote() {
        return Remote.at("team", System.getenv("TEST_POSTGRES_URL"))
                .asUser("test")
                .withSecret("test-password");
    }

    @Test
    void readsArraysAndJson() throws SQLException {
        execute("CREATE TABLE " + table
                + " AS SELECT 7 AS id, ARRAY['a', 'b'] AS tags, '[\"*.{c,h}\"]'::jsonb AS globs, 'Text.' AS rule");
        Rules rules = rules(source());
        rules.sync();

        assertThat(rules.read("7").rule().tags()).containsExactly("a", "b");
        assertThat(applying(rules, on("src/a.h"))).containsExactly("7");
    }

    @Test
    void aWrongPasswordIsReportedAndNotShown() {
        assertThat(rules(source(remote().withSecret("hunter2")))
                        .sync()
                        .get(0)
                        .failure()
                        .orElseThrow())
                .contains("authentication failed")
                .doesNotContain("hunter2");
    }
}
