package dev.handrail.workflow.brief.internal.sort;

import dev.handrail.workflow.brief.internal.domain.Domain;
import dev.handrail.workflow.brief.internal.notes.Statement;
import dev.handrail.workflow.brief.internal.notes.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All the statements of some notes that still hold, and that are the person's if there is one.
 *
 * @param unsorted those that belong in no section
 * @param closers for each problem or action that a later statement has closed, that statement
 */
public record Sorting(List<Sorted> sorted, List<Statement> unsorted, Map<Statement, Statement> closers) {

    public static Sorting of(List<Statement> statements, Domain domain, Optional<String> person) {
        People people = new People(statements, person);
        List<Statement> own = statements.stream()
                .filter(it -> person.isEmpty() || people.ownerOf(it) != People.Owner.ANOTHER)
                .toList();
        Closings closings = new Closings(own, people.names());
        List<Statement> standing = own.stream().filter(Sorter::stands).toList();
        Map<Statement, Sorted> sorted = new Sorter(domain, people.names()).sortAll(standing);
        List<Sorted> found = new ArrayList<>();
        List<Statement> unsorted = new ArrayList<>();
        for (Statement statement : standing) {
            boolean isTheirs = person.isEmpty() || people.ownerOf(statement) == People.Owner.THE_PERSON;
            Optional.ofNullable(sorted.get(statement))
                    .ifPresentOrElse(
                            it -> found.addAll(isTheirs || it.section().isShared() ? List.of(it) : List.of()),
                            () -> unsorted.addAll(
                                    isTheirs && !Sorter.isOver(statement) ? List.of(statement) : List.of()));
        }
        Map<Statement, Statement> closers = closings.closersOf(found.stream()
                .filter(it -> it.section().nature() == Domain.Nature.PROBLEM
                        || it.section().nature() == Domain.Nature.ACTION)
                .map(Sorted::statement)
                .toList());
        Set<Statement> closing = Set.copyOf(closers.values());
        found.removeIf(it -> closers.containsKey(it.statement()) || onlyCloses(it, closing, closings));
        return new Sorting(withoutRepeats(found), unsorted, closers);
    }

    /** News that a problem is over is no problem, and no win either unless the note says that it is. */
    private static boolean onlyCloses(Sorted it, Set<Statement> closing, Closings closings) {
        boolean hasClosedOne = closing.contains(it.statement());
        if (it.section().nature() == Domain.Nature.PROBLEM && it.ground() != Sorted.Ground.LABEL) {
            return closings.isClosing(it.statement()) && (hasClosedOne || it.ground() == Sorted.Ground.CUE);
        }
        return it.ground() == Sorted.Ground.CUE && hasClosedOne && closings.isClosing(it.statement());
    }

    /** An item that is carried over from week to week is cited where it stands last. */
    private static List<Sorted> withoutRepeats(List<Sorted> all) {
        Map<String, Sorted> latest = new LinkedHashMap<>();
        all.forEach(it -> latest.merge(
                it.section().key()
                        + Words.stems(it.statement().body())
                        + Words.of(it.statement().body()).size() / 4,
                it,
                (first, second) -> second.statement().mayFollow(first.statement()) ? second : first));
        return List.copyOf(latest.values());
    }
}
