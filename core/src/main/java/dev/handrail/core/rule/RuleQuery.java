package dev.handrail.core.rule;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Which rules to list. Every part that is set must hold, and case never matters. Start from {@link #GENERAL} or
 * {@link #ALL}. Immutable.
 */
public final class RuleQuery {
    /** Stands for every context. */
    public static final String ANY_CONTEXT = "*";

    /** The rules that are bound to no context. */
    public static final RuleQuery GENERAL = new RuleQuery();

    public static final RuleQuery ALL = GENERAL.inContext(ANY_CONTEXT);

    private List<String> files = List.of();
    private Optional<String> language = Optional.empty();
    private List<String> tags = List.of();
    private boolean needsAllTags;
    private Optional<String> context = Optional.empty();
    private Optional<String> text = Optional.empty();
    private Optional<Boolean> core = Optional.empty();

    private RuleQuery() {}

    /** Only rules that apply to one of these files, which need not exist. */
    public RuleQuery forFiles(Collection<String> files) {
        return with(copy -> copy.files = List.copyOf(files));
    }

    /** Only rules that name this language. */
    public RuleQuery forLanguage(String language) {
        return with(copy -> copy.language = unlessBlank(language));
    }

    public RuleQuery withAnyTag(Collection<String> tags) {
        return withTags(tags, false);
    }

    public RuleQuery withAllTags(Collection<String> tags) {
        return withTags(tags, true);
    }

    /** The rules of this context, beside the general ones. */
    public RuleQuery inContext(String context) {
        return with(copy -> copy.context = unlessBlank(context));
    }

    /** Only rules with this phrase in their id, description, tags or text. */
    public RuleQuery containing(String text) {
        return with(copy -> copy.text = unlessBlank(text));
    }

    /** Only the rules that are {@linkplain Scope#isAlways() core}, or only the others. */
    public RuleQuery thatAreCore(boolean core) {
        return with(copy -> copy.core = Optional.of(core));
    }

    public List<String> files() {
        return files;
    }

    public Optional<String> language() {
        return language;
    }

    public List<String> tags() {
        return tags;
    }

    public boolean needsAllTags() {
        return needsAllTags;
    }

    public Optional<String> context() {
        return context;
    }

    public Optional<String> text() {
        return text;
    }

    public Optional<Boolean> core() {
        return core;
    }

    private RuleQuery withTags(Collection<String> tags, boolean all) {
        return with(copy -> {
            copy.tags = tags.stream().flatMap(tag -> unlessBlank(tag).stream()).toList();
            copy.needsAllTags = all;
        });
    }

    private RuleQuery with(Consumer<RuleQuery> change) {
        RuleQuery copy = new RuleQuery();
        copy.files = files;
        copy.language = language;
        copy.tags = tags;
        copy.needsAllTags = needsAllTags;
        copy.context = context;
        copy.text = text;
        copy.core = core;
        change.accept(copy);
        return copy;
    }

    static Optional<String> unlessBlank(String text) {
        return Optional.of(text.strip()).filter(it -> !it.isEmpty());
    }
}
