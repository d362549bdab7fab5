package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.handrail.core.rule.RuleQuery;
import dev.handrail.core.rule.RuleSource;
import dev.handrail.core.rule.Rules;
import dev.handrail.testing.Project;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every built-in source promises. */
abstract class SourceContract extends Fixture {
    record Row(String id, String tag, String text) {}

    /** Makes the source hold exactly these rules. */
    abstract void publish(Row... rows) throws Exception;

    abstract RuleSource source();

    @Test
    void servesItsRulesWithTheirFields() throws Exception {
        String text = "# Caf\u00e9 \uD83D\uDE00\n\n'quoted'; DROP TABLE rules; --\n";
        publish(new Row("b", "two", text), new Row("a", "one", "First."));
        Rules rules = rules(source());
        rules.sync();

        assertThat(ids(rules, RuleQuery.ALL)).containsExactlyInAnyOrder("a", "b");
        assertThat(ids(rules, RuleQuery.ALL.withAnyTag(List.of("two")))).containsExactly("b");
        assertThat(rules.read("b").whole()).isEqualTo(text);
        assertThat(problems(rules)).isEmpty();
    }

    @Test
    void showsChangesWithoutReopening() throws Exception {
        publish(new Row("a", "x", "Old."), new Row("gone", "x", "Gone."));
        Rules rules = open(library().source(source()).refreshTime(Duration.ZERO));
        rules.sync();
        assertThat(rules.read("a").own()).isEqualTo("Old.");

        publish(new Row("a", "x", "New."));

        await().untilAsserted(() ->
                assertThat(ids(rules, RuleQuery.ALL.containing("new"))).containsExactly("a"));
        assertThat(rules.find("gone")).isEmpty();
    }

    static String json(Row row) {
        ObjectNode rule =
                new ObjectMapper().createObjectNode().put("id", row.id()).put("description", "About " + row.id());
        rule.put("rule", row.text()).putArray("tags").add(row.tag());
        return rule.toString();
    }

    /** JSON is YAML too. */
    static void writeFiles(Project folder, Row... rows) {
        folder.write("rules/.keep", "").delete("rules");
        Stream.of(rows).forEach(row -> folder.write("rules/" + row.id() + ".yaml", json(row)));
    }
}
