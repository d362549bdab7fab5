package dev.handrail.rules;

import dev.handrail.core.rule.RuleSource;
import dev.handrail.rules.internal.source.FolderSource;
import dev.handrail.rules.internal.source.GitSource;
import dev.handrail.rules.internal.source.HttpSource;
import dev.handrail.rules.internal.source.JdbcSource;
import java.nio.file.Path;

/** The built-in {@link RuleSource}s. Making one reads nothing and calls nobody. */
public final class RuleSources {
    private RuleSources() {}

    /** The YAML and markdown rules in a folder and below it. */
    public static RuleSource folder(Path folder) {
        return new FolderSource(folder.toAbsolutePath().normalize(), false);
    }

    /** Only the YAML files at the top of a folder, as the rules hub's {@code YamlFile} source reads them. */
    public static RuleSource yamlFiles(Path folder) {
        return new FolderSource(folder.toAbsolutePath().normalize(), true);
    }

    /**
     * The rules in a git repository, fetched by the {@code git} program with the user's own credentials.
     *
     * @param ref a branch, a tag or a commit; {@code HEAD} for the default branch
     * @param path the folder in the repository; empty for all of it
     */
    public static RuleSource git(Remote remote, String ref, String path) {
        return new GitSource(remote, ref, path);
    }

    /** The rules that an HTTP API gives as a JSON array, or as the {@code rules} of an object. */
    public static RuleSource http(Remote remote) {
        return new HttpSource(remote);
    }

    /** The rows of a table or a view. The JDBC driver must be on the class path. */
    public static RuleSource database(Remote remote, String table) {
        return new JdbcSource(remote, table);
    }
}
