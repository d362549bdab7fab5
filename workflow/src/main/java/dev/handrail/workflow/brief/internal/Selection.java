package dev.handrail.workflow.brief.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.handrail.core.brief.EvidenceSearch;
import dev.handrail.workflow.brief.internal.notes.Statement;
import dev.handrail.workflow.brief.internal.notes.When;
import dev.handrail.workflow.brief.internal.sort.Sorted;
import dev.handrail.workflow.brief.internal.sort.Sorting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statements that a brief is made of. All are sorted first, and only then cut, by turns among the sections and with
 * a handicap for a file that has had its turn.
 *
 * @param evidence the chosen statements, best first. Some may belong in no section
 * @param leftOut for each section's key, how many more are on the focus
 */
record Selection(List<Sorted> items, List<Statement> evidence, Map<String, Integer> leftOut) {
    private static final double SURROUNDINGS_WEIGHT = 0.5;
    private static final double SECTION_WEIGHT = 1.2;

    private static final double RECENCY_WEIGHT = 0.25;
    private static final double DAYS_TO_FADE = 21;
    private static final double SAME_FILE_HANDICAP = 0.75;

    /** A line in no section is evidence only if it has this much of the focus. */
    private static final double TELLING = 0.5;

    private record Candidate(Statement statement, Optional<Sorted> sorted, double fit) {
        double merit(Optional<When> latest) {
            double recency = latest.flatMap(last -> statement.setting().when().map(last::daysAfter))
                    .map(days -> 1 / (1 + Math.max(0, days) / DAYS_TO_FADE))
                    .orElse(0.5);
            return fit * (1 + sorted.map(it -> it.ground().bonus).orElse(0.0) + RECENCY_WEIGHT * recency);
        }
    }

    /**
     * Chooses up to so many.
     *
     * @param fillsUp whether room that is left goes to lines in no section, of which a model may make something
     */
    static Selection of(
            Sorting sorting, Optional<String> focus, Optional<EvidenceSearch> byMeaning, int count, boolean fillsUp) {
        List<Candidate> all = Stream.concat(
                        sorting.sorted().stream().map(it -> new Candidate(it.statement(), Optional.of(it), 1)),
                        sorting.unsorted().stream().map(it -> new Candidate(it, Optional.empty(), 1)))
                .toList();
        List<Candidate> fitting =
                focus.map(words -> scored(all, words, byMeaning)).orElse(all);
        Map<Boolean, List<Candidate>> byRank = fitting.stream()
                .collect(partitioningBy(it -> it.sorted().isPresent() || (focus.isPresent() && it.fit() >= TELLING)));
        List<Candidate> chosen = inTurns(requireNonNull(byRank.get(true)), count);
        chosen.addAll(inTurns(requireNonNull(byRank.get(false)), fillsUp ? count - chosen.size() : 0));
        Map<String, Integer> leftOut = new HashMap<>();
        fitting.stream()
                .filter(it -> !chosen.contains(it))
                .flatMap(it -> it.sorted().stream())
                .forEach(it -> leftOut.merge(it.section().key(), 1, Integer::sum));
        return new Selection(
                chosen.stream().flatMap(it -> it.sorted().stream()).toList(),
                chosen.stream().map(Candidate::statement).toList(),
                leftOut);
    }

    /** A focus matches a line's own words, its headings, and the name of its section. */
    private static List<Candidate> scored(List<Candidate> all, String focus, Optional<EvidenceSearch> byMeaning) {
        EvidenceSearch byWords = new KeywordEvidence();
        List<String> texts = all.stream().map(it -> it.statement().text()).toList();
        List<Double> own = byWords.score(focus, texts);
        List<Double> around = byWords.score(
                focus, all.stream().map(it -> it.statement().surroundings()).toList());
        List<Double> section = byWords.score(
                focus,
                all.stream()
                        .map(it -> it.sorted()
                                .map(sorted -> sorted.section().title())
                                .orElse(""))
                        .toList());
        List<Double> meaning =
                byMeaning.map(search -> search.score(focus, texts)).orElse(Collections.nCopies(all.size(), 0.0));
        return IntStream.range(0, all.size())
                .mapToObj(i -> new Candidate(
                        all.get(i).statement(),
                        all.get(i).sorted(),
                        own.get(i)
                                + meaning.get(i)
                                + (all.get(i).sorted().isEmpty()
                                        ? 0
                                        : SURROUNDINGS_WEIGHT * around.get(i) + SECTION_WEIGHT * section.get(i))))
                .filter(it -> it.fit() > 0)
                .toList();
    }

    private static List<Candidate> inTurns(List<Candidate> candidates, int count) {
        Optional<When> latest = candidates.stream()
                .flatMap(it -> it.statement().setting().when().stream())
                .reduce((one, other) -> other.daysAfter(one) > 0 ? other : one);
        Map<String, Integer> turnsOfFile = new HashMap<>();
        Map<String, Integer> turnsOfSection = new HashMap<>();
        Function<Candidate, String> sectionOf =
                it -> it.sorted().map(sorted -> sorted.section().key()).orElse("");
        // Lines in no section come after the sections in each round, and only in every other.
        Comparator<Candidate> order = Comparator.<Candidate>comparingDouble(
                        it -> it.sorted().isEmpty()
                                ? 0.5 + 2 * turnsOfSection.getOrDefault("", 0)
                                : turnsOfSection.getOrDefault(sectionOf.apply(it), 0))
                .thenComparingDouble(it -> -it.merit(latest)
                        * Math.pow(
                                SAME_FILE_HANDICAP,
                                turnsOfFile.getOrDefault(it.statement().source(), 0)));
        List<Candidate> left = new ArrayList<>(candidates);
        List<Candidate> chosen = new ArrayList<>();
        while (chosen.size() < count && !left.isEmpty()) {
            Candidate next = Collections.min(left, order);
            left.remove(next);
            chosen.add(next);
            turnsOfFile.merge(next.statement().source(), 1, Integer::sum);
            turnsOfSection.merge(sectionOf.apply(next), 1, Integer::sum);
        }
        return chosen;
    }
}
