package dev.handrail.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.handrail.core.HandrailException;
import dev.handrail.core.rule.RuleSource;
import dev.handrail.core.rule.Rules;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.Test;

abstract class DatabaseContract extends RemoteContract {
    final String table = "rules_" + UUID.randomUUID().toString().replace("-", "");

    @Override
    void publish(Row... rows) throws SQLException {
        execute("CREATE TABLE IF NOT EXISTS " + table
                + " (id TEXT, description TEXT, tags TEXT, is_core BOOLEAN, rule TEXT)");
        try (Connection connection = connect();
                Statement delete = connection.createStatement();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO " + table + " VALUES (?, 'About', ?, TRUE, ?)")) {
            connection.setAutoCommit(false);
            delete.execute("DELETE FROM " + table);
            for (Row row : rows) {
                insert.setString(1, row.id());
                insert.setString(2, row.id().equals("a") ? row.tag() + ", more" : "[\"" + row.tag() + "\"]");
                insert.setString(3, row.text());
                insert.execute();
            }
            connection.commit();
        }
    }

    @Override
    RuleSource source(Remote remote) {
        return RuleSources.database(remote, table);
    }

    @Override
    void takeDown() throws SQLException {
        execute("DROP TABLE " + table);
    }

    @Test
    void readsTheDatabasesOwnTruthValues() throws SQLException {
        publish(new Row("a", "x", "Core."));
        Rules rules = rules(source());
        rules.sync();

        assertThat(rules.read("a").rule().scope().isAlways()).isTrue();
    }

    @Test
    void aTablesNameIsNeverSql() {
        assertThatThrownBy(() -> RuleSources.database(remote(), "rules; DROP TABLE rules"))
                .isInstanceOf(HandrailException.class);
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(
                remote().url(), remote().user().orElse(null), remote().secret().orElse(null));
    }
}
