package dev.handrail.internal.hooks;

import dev.handrail.core.internal.GitCheckout;
import dev.handrail.workflow.task.internal.PlainCommit.Content;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code git commit} in a line for a shell. It reads quotes, lists, here-documents and {@code sh -c}, and expands
 * nothing, so a script or an alias gets past it. Git's own hook is there for those.
 *
 * @param folder in which it runs
 * @param takes which content it commits
 */
record ShellCommit(Path folder, Content takes) {
    private static final Pattern HERE_DOCUMENT =
            Pattern.compile("(?s)<<-?\\s*+['\"]?(\\w++)['\"]?([^\\n]*+)\\n.*?^\\s*\\1$", Pattern.MULTILINE);
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)(?<end>(?<![<>])&|[;|\\n()`])|#[^\\n]*+|(?<word>(?:[^\\s;|&()`'\"\\\\]++|(?<=[<>])&|\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++)");
    private static final Pattern QUOTING = Pattern.compile("(?s)'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(.)");
    private static final Pattern PRELUDE =
            Pattern.compile("(?s)\\w+=.*|env|command|exec|sudo|time|nohup|if|then|else|do|[{!]");
    private static final Pattern TAKES_A_VALUE = Pattern.compile(
            "-[a-zA-Z]*[mFCct]|--(?:message|file|author|date|trailer|cleanup|fixup|squash|reuse-message|template)");

    static Optional<ShellCommit> findIn(String line, Path start) {
        Path folder = start;
        Content takes = Content.STAGED;
        for (List<String> words : commandsOf(line)) {
            String program = words.get(0).replaceFirst(".*/", "");
            if (program.matches("(?:ba|z|da)?sh")
                    && words.size() > 2
                    && words.get(1).matches("-\\w*c")) {
                Optional<ShellCommit> inner = findIn(words.get(2), folder);
                if (inner.isPresent()) {
                    return inner;
                }
            }
            if (program.equals("cd") && words.size() > 1) {
                folder = into(folder, words.get(1));
            } else if (!program.matches("git(?:\\.exe)?")) {
                takes = Content.UNKNOWN;
            } else {
                Path where = folder;
                int at = 1;
                for (;
                        at < words.size() - 1 && words.get(at).startsWith("-");
                        at += words.get(at).matches("-[cC]|--git-dir|--work-tree") ? 2 : 1) {
                    where = words.get(at).equals("-C") ? into(where, words.get(at + 1)) : where;
                }
                List<String> rest = words.subList(Math.min(at + 1, words.size()), words.size());
                String verb = at < words.size() ? words.get(at) : "";
                if (verb.equals("commit") && Collections.disjoint(rest, List.of("--dry-run", "--help", "-h"))) {
                    return Optional.of(new ShellCommit(where, withOptions(takes, rest)));
                }
                boolean addsAll = verb.equals("add")
                        && (List.of(List.of("-A"), List.of("--all")).contains(rest)
                                || (rest.equals(List.of(".")) && GitCheckout.isTop(where)));
                takes = takes == Content.UNKNOWN || verb.matches("status|diff|log|show")
                        ? takes
                        : addsAll ? Content.EVERYTHING : Content.UNKNOWN;
            }
        }
        return Optional.empty();
    }

    private static Content withOptions(Content before, List<String> options) {
        Content takes = before;
        for (int at = 0;
                at < options.size();
                at += TAKES_A_VALUE.matcher(options.get(at)).matches() ? 2 : 1) {
            if (!options.get(at).matches("(?s)-.*|\\d?[<>].*|/dev/null")) {
                return Content.UNKNOWN;
            }
            takes = takes == Content.STAGED && options.get(at).matches("(?s)--all|-[qsnv]*a.*")
                    ? Content.TRACKED
                    : takes;
        }
        return takes;
    }

    /** A folder that is not there, such as a variable, leaves it where it was. */
    private static Path into(Path folder, String name) {
        return Optional.of(folder.resolve(name).normalize())
                .filter(Files::isDirectory)
                .orElse(folder);
    }

    private static List<List<String>> commandsOf(String line) {
        List<List<String>> commands = new ArrayList<>();
        List<String> words = new ArrayList<>();
        Matcher token =
                TOKEN.matcher(HERE_DOCUMENT.matcher(line.replace("\\\n", "")).replaceAll("$2") + "\n");
        while (token.find()) {
            String word = token.group("word");
            if (word != null && !(words.isEmpty() && PRELUDE.matcher(word).matches())) {
                words.add(QUOTING.matcher(word).replaceAll("$1$2$3"));
            } else if (token.group("end") != null && !words.isEmpty()) {
                commands.add(List.copyOf(words));
                words.clear();
            }
        }
        return commands;
    }
}
