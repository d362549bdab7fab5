package dev.handrail.core.brief;

import java.util.List;
import java.util.Optional;

/**
 * A brief.
 *
 * @param domain its id, such as {@code director_os.weekly_update}
 * @param folder of the notes, from the root
 * @param summaryField the name of its summary on the wire
 * @param evidence the lines that it was made of, best first
 * @param formatted the text for an audience, if one was asked for
 * @param exploration what a model made of the notes with its file tools, if that was asked for
 * @param notices what was left out or did not work, and what to do about it
 */
public record Brief(
        String domain,
        String title,
        String folder,
        String summaryField,
        String summary,
        List<Section> sections,
        List<Evidence> evidence,
        Optional<String> formatted,
        Optional<String> exploration,
        BriefTrace trace,
        List<String> notices) {
    /**
     * A statement, and the line that supports it.
     *
     * @param source from the folder of the notes
     * @param lineNumber from 1. A sentence that is wrapped starts there
     */
    public record Item(String text, String source, int lineNumber) {}

    /**
     * A part of a brief.
     *
     * @param leftOut how many more lines belong here, but were over the limit
     */
    public record Section(String key, String title, List<Item> items, int leftOut) {
        public Section {
            items = List.copyOf(items);
        }
    }

    /**
     * A line of a note.
     *
     * @param title of its file
     */
    public record Evidence(String source, int lineNumber, String title, String excerpt) {}

    public Brief {
        sections = List.copyOf(sections);
        evidence = List.copyOf(evidence);
        notices = List.copyOf(notices);
    }
}
