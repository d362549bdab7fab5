package dev.handrail.workflow.brief.internal.domain;

import java.util.List;
import java.util.stream.Stream;

/**
 * A kind of brief.
 *
 * @param id such as {@code director_os.weekly_update}
 * @param summary how a summary that no model wrote starts. It may have {@code ${person}}
 * @param nobody stands for the person if none is named
 * @param keywords of a prompt that asks for this kind
 */
public record Domain(
        String name,
        String id,
        List<String> aliases,
        String title,
        String summaryField,
        String summary,
        String nobody,
        Phrases keywords,
        List<Part> sections) {
    /** What a section holds, which decides how it is recognised and when it stops being true. */
    public enum Nature {
        ACHIEVEMENT,
        PROBLEM,
        ACTION,
        TOPIC
    }

    /**
     * A section.
     *
     * @param isShared whether, in a brief about one person, it also takes lines that are about nobody
     */
    public record Part(String key, String title, Nature nature, boolean isShared, Signs signs) {}

    /**
     * What puts a line into a section.
     *
     * @param labels with which it starts, before a colon
     * @param headings of the list or the column that it is in
     * @param statuses of its row
     * @param cues in its own words
     * @param unless which take a cue back
     */
    public record Signs(Phrases labels, Phrases headings, Phrases statuses, Phrases cues, Phrases unless) {
        static final Signs NONE = new Signs(Phrases.NONE, Phrases.NONE, Phrases.NONE, Phrases.NONE, Phrases.NONE);

        Signs and(Signs more) {
            return new Signs(
                    labels.and(more.labels),
                    headings.and(more.headings),
                    statuses.and(more.statuses),
                    cues.and(more.cues),
                    unless.and(more.unless));
        }
    }

    public boolean answersTo(String given) {
        return Stream.concat(Stream.of(name, id), aliases.stream())
                .anyMatch(own -> own.replace('-', '_').equalsIgnoreCase(given.replace('-', '_')));
    }

    /** The name of the tool through which a model gives its draft. */
    public String toolName() {
        return "generate_"
                + (name.equals("director_os")
                        ? "weekly_update"
                        : id.replace("_os.", "_").replaceAll("\\W", "_"));
    }
}
