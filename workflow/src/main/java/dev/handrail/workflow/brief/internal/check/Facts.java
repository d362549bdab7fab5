package dev.handrail.workflow.brief.internal.check;

import static java.util.stream.Collectors.toSet;

import dev.handrail.workflow.brief.internal.notes.Words;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The numbers and names in some evidence, against which prose that has no citations is held. */
public final class Facts {
    /** A sentence's first word has a capital anyway. It is taken for a name if it does something. */
    private static final Pattern DOER = Pattern.compile(
            "(?m)(?:^\\W*+|[.!?:] +)(\\p{Lu}\\p{Ll}++)(?<!s|ly|ing|ed)(?='s| (?:\\p{Ll}+ed|has|had|will|said|says|led|ran|wrote|built|made|took|won|from|loves|likes|uses|wants|chose|joins|signs|thinks|calls|bought)\\b| and \\p{Lu})");

    private static final Set<String> OF_ANY_BRIEF =
            Words.stems("done progress blocked next win risk step action weekly update summary work team");

    private final Set<String> stems;
    private final Set<String> figures;

    public Facts(String evidence) {
        Wording wording = new Wording(evidence);
        stems = wording.stems();
        figures = wording.figures().stream().map(Wording.Figure::value).collect(toSet());
    }

    /** The first number or name in a text that the evidence lacks. */
    public Optional<String> findInvention(String prose) {
        Wording wording = new Wording(prose.replaceAll("(?m)^\\W*\\d{1,2}[.)] ", ""));
        Stream<String> names = Stream.concat(
                wording.names().stream(),
                DOER.matcher(prose).results().map(found -> found.group(1)).filter(word -> !Words.isSlight(word)));
        return Stream.concat(
                        Stream.concat(
                                wording.figures().stream()
                                        .map(Wording.Figure::value)
                                        .filter(figure -> !figures.contains(figure)),
                                Words.of(prose).stream()
                                        .filter(word -> word.matches("(?i)(?:dozen|hundred|thousand|[mb]illion)s")
                                                && !stems.contains(Words.stem(word)))),
                        names.filter(
                                name -> !stems.contains(Words.stem(name)) && !OF_ANY_BRIEF.contains(Words.stem(name))))
                .findFirst();
    }
}
