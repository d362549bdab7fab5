package dev.handrail.core.brief;

import static java.util.Objects.requireNonNull;

import dev.handrail.core.HandrailException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a brief is to be of, and how it is to be made. Immutable. A blank text counts as none. */
public final class BriefRequest {
    private static final int MAX_LINES = 200;
    private static final int MAX_TEXT = 2_000;

    /** Whom a further text is for. */
    public enum Audience {
        LINKEDIN_POST,
        EXECUTIVE_BRIEF,
        TEAM_UPDATE
    }

    private final Builder given;

    private BriefRequest(Builder given) {
        this.given = given;
    }

    /** Starts a request for the notes in a folder of the project, or in one file. */
    public static Builder builder(String folder) {
        return new Builder(folder);
    }

    public String folder() {
        return given.folder;
    }

    public Optional<String> domain() {
        return given.domain;
    }

    public Optional<String> prompt() {
        return given.prompt;
    }

    public Optional<String> focus() {
        return given.focus;
    }

    public Optional<String> person() {
        return given.person;
    }

    public Optional<String> role() {
        return given.role;
    }

    public int maxLines() {
        return given.maxLines;
    }

    public boolean usesModel() {
        return given.usesModel;
    }

    public Optional<String> provider() {
        return given.provider;
    }

    public Optional<String> model() {
        return given.model;
    }

    public boolean fallsBack() {
        return given.fallsBack;
    }

    public boolean explores() {
        return given.explores;
    }

    public Optional<Audience> audience() {
        return given.audience;
    }

    /** Each method throws a {@link HandrailException} at once if its value is out of bounds. A text has at most 2,000 characters. */
    public static final class Builder {
        private final String folder;
        private Optional<String> domain = Optional.empty();
        private Optional<String> prompt = Optional.empty();
        private Optional<String> focus = Optional.empty();
        private Optional<String> person = Optional.empty();
        private Optional<String> role = Optional.empty();
        private int maxLines = 20;
        private boolean usesModel;
        private Optional<String> provider = Optional.empty();
        private Optional<String> model = Optional.empty();
        private boolean fallsBack = true;
        private boolean explores;
        private Optional<Audience> audience = Optional.empty();

        private Builder(String folder) {
            this.folder = requireNonNull(folder);
        }

        /** Such as {@code director}. With none, or {@code auto}, it is chosen by the prompt. */
        public Builder domain(@Nullable String name) {
            domain = text(name).filter(it -> !it.equalsIgnoreCase("auto"));
            return this;
        }

        /** What is wanted, in a sentence. It chooses the domain, and narrows the brief if the notes speak of it. */
        public Builder prompt(@Nullable String words) {
            prompt = text(words);
            return this;
        }

        /** Only lines on this. */
        public Builder focus(@Nullable String words) {
            focus = text(words);
            return this;
        }

        /** Only this person's lines. */
        public Builder person(@Nullable String name) {
            person = text(name);
            return this;
        }

        /** What a candidate has applied for. */
        public Builder role(@Nullable String name) {
            role = text(name);
            return this;
        }

        /** The most lines of evidence, from 1 to 200; 20 by default. */
        public Builder maxLines(int count) {
            if (count < 1 || count > MAX_LINES) {
                throw HandrailException.invalidArgument(
                        "max_documents must be from 1 to " + MAX_LINES + ", but is " + count + ".");
            }
            maxLines = count;
            return this;
        }

        /** Whether a model drafts it. */
        public Builder useModel(boolean wanted) {
            usesModel = wanted;
            return this;
        }

        /** Which model, if one is used: {@code claude}, {@code ollama} or {@code openai}, and perhaps a name other than the configured one. */
        public Builder provider(@Nullable String provider, @Nullable String model) {
            this.provider = text(provider);
            this.model = text(model);
            return this;
        }

        /** Whether a model's failure gives the brief made without it, as by default, or an exception. */
        public Builder fallBack(boolean wanted) {
            fallsBack = wanted;
            return this;
        }

        /** Whether a model first looks through the notes with file tools. The brief itself is then made without one. */
        public Builder explore(boolean wanted) {
            explores = wanted;
            return this;
        }

        public Builder audience(Audience readers) {
            audience = Optional.of(readers);
            return this;
        }

        public BriefRequest build() {
            Builder copy = new Builder(folder)
                    .maxLines(maxLines)
                    .useModel(usesModel)
                    .fallBack(fallsBack)
                    .explore(explores);
            copy.domain = domain;
            copy.prompt = prompt;
            copy.focus = focus;
            copy.person = person;
            copy.role = role;
            copy.provider = provider;
            copy.model = model;
            copy.audience = audience;
            return new BriefRequest(copy);
        }

        private static Optional<String> text(@Nullable String given) {
            if (given != null && given.length() > MAX_TEXT) {
                throw HandrailException.invalidArgument(
                        "A focus, a prompt or a name has at most " + MAX_TEXT + " characters.");
            }
            return Optional.ofNullable(given).map(String::strip).filter(it -> !it.isEmpty());
        }
    }
}
