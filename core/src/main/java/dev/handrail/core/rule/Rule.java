package dev.handrail.core.rule;

import dev.handrail.core.FilePath;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a rule without its text, which {@link Rules#read} loads.
 *
 * @param id unique, and case counts: the rule's own {@code id}, or else made from its file's name
 * @param file for a rule from a remote source, the source's name, a colon and the document's name
 * @param description empty if it has none
 * @param parents the rules that it {@code extends}, as written
 * @param imports the files that it pulls in with {@code @path}
 * @param hash of its own text, without front matter and whatever its line ends
 * @param length of its own text, in characters
 * @param alsoIn copies of it in other formats, and links to it
 */
public record Rule(
        String id,
        FilePath file,
        RuleFormat format,
        String description,
        Scope scope,
        List<String> tags,
        Optional<String> version,
        List<String> parents,
        List<FilePath> imports,
        String hash,
        int length,
        RuleOrigin origin,
        List<FilePath> alsoIn) {
    public Rule {
        tags = List.copyOf(tags);
        parents = List.copyOf(parents);
        imports = List.copyOf(imports);
        alsoIn = List.copyOf(alsoIn);
    }
}
