package dev.handrail.workflow.brief.internal.sort;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.handrail.workflow.brief.internal.domain.Domains;
import dev.handrail.workflow.brief.internal.domain.Phrases;
import dev.handrail.workflow.brief.internal.notes.Statement;
import dev.handrail.workflow.brief.internal.notes.Words;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whom statements are about. Nobody lists the people, so a name is a word that heads a file or a list, is written with a
 * capital in the running text too, and never without one.
 */
final class People {
    private static final int NAME_HEADING_WORDS = 3;
    private static final Phrases EVERYONE = Phrases.listed(
            "everyone|everybody, every|each|all|both|any candidate*|applicant*|interview*, for all|both, general, standard");
    private static final Pattern PRONOUN = Pattern.compile("(?i)\\b(?:she|he|her|him|his)\\b");
    private static final Set<String> NO_NAMES = Words.setOf("""
            monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri january february march april may june july august september
            october november december jan feb mar apr jun jul aug sep sept oct nov dec""");

    /** Whose a statement is, in a brief about one person. */
    enum Owner {
        THE_PERSON,
        ANOTHER,
        NOBODY
    }

    private final Set<String> names = new HashSet<>();

    /** Those with a file or a heading of their own: the other reports or candidates, and not the interviewers. */
    private final Set<String> hasOwnPlace = new HashSet<>();

    private final Set<String> inLowerCase = new HashSet<>();
    private final String person;
    private final String surname;
    private final boolean hasSurnameInAPlace;

    /** The person is known by their first name, since others may share the last. */
    People(List<Statement> statements, Optional<String> fullName) {
        person = fullName.flatMap(name -> Words.of(name.replaceFirst("(?i)^(?:dr|mr|mrs|ms|prof)\\.? ", "")).stream()
                        .findFirst())
                .map(People::key)
                .orElse("");
        surname = fullName.map(Words::of)
                .filter(words -> words.size() > 1)
                .map(words -> key(words.get(words.size() - 1)))
                .orElse("");
        Set<String> capitalised = new HashSet<>();
        Set<String> heading = new HashSet<>();
        for (Statement statement : statements) {
            Words.of(statement.text())
                    .forEach(word -> (Words.isCapitalised(word) ? capitalised : inLowerCase).add(key(word)));

            Stream.concat(statement.cells().values().stream().limit(1), Stream.of(statement.label()))
                    .filter(text -> text.matches("\\p{Lu}\\p{Ll}+"))
                    .forEach(word -> heading.add(key(word)));
        }
        statements.stream()
                .flatMap(it -> Stream.concat(
                        it.setting().trail().stream(), Stream.of(it.source().replace('_', ' '))))
                .distinct()
                .flatMap(text -> Words.of(Domains.withoutKnownHeading(text)).stream())
                .forEach(word -> heading.add(key(word)));
        hasSurnameInAPlace = heading.contains(surname);
        heading.stream()
                .filter(word -> capitalised.contains(word) && couldBeName(word))
                .forEach(names::add);
        names.add(person);
        Set<String> acronyms = statements.stream()
                .flatMap(it -> Words.of(it.text()).stream())
                .filter(word -> word.matches(".+\\p{Lu}.*"))
                .map(People::key)
                .collect(toSet());
        names.removeIf(name -> acronyms.contains(name) && !name.equals(person));
        statements.stream().collect(groupingBy(Statement::source)).values().forEach(this::noteOwnPlaces);
    }

    private void noteOwnPlaces(List<Statement> ofOneFile) {
        Set<String> headings =
                ofOneFile.stream().flatMap(it -> it.setting().trail().stream()).collect(toSet());
        boolean listsPeople = headings.stream()
                .anyMatch(heading ->
                        isBareName(heading) && key(Words.of(heading).get(0)).equals(person));
        List<String> inFileName =
                Words.of(ofOneFile.get(0).title()).stream().map(People::key).toList();
        for (String heading : headings) {
            List<String> words = Words.of(heading).stream().map(People::key).toList();
            words.stream()
                    .limit(1)
                    .filter(first -> names.contains(first)
                            || (listsPeople
                                    && isBareName(heading)
                                    && couldBeName(first)
                                    && !Domains.isKnownHeading(heading)
                                    && readsAsOfAPerson(heading, ofOneFile)))
                    .forEach(hasOwnPlace::add);
            // A file that is named after somebody may be the only place that has their name.
            Words.of(heading).stream()
                    .filter(word -> word.matches("\\p{Lu}\\p{Ll}+")
                            && inFileName.size() <= 2
                            && inFileName.contains(key(word))
                            && couldBeName(key(word))
                            && !Domains.isKnownHeading(heading)
                            && ofOneFile.stream()
                                    .anyMatch(it -> PRONOUN.matcher(it.text()).find()))
                    .limit(1)
                    .map(People::key)
                    .forEach(hasOwnPlace::add);
        }
        inFileName.stream().filter(names::contains).limit(1).forEach(hasOwnPlace::add);
    }

    /** Below a person there are pronouns or further headings. Below "Scores" there is just a list or a table. */
    private static boolean readsAsOfAPerson(String heading, List<Statement> ofOneFile) {
        return ofOneFile.stream()
                .anyMatch(it -> it.form() != Statement.Form.ROW
                        && it.setting().trail().contains(heading)
                        && (it.setting().trail().indexOf(heading) > 0
                                || PRONOUN.matcher(it.text()).find()));
    }

    private static boolean isBareName(String heading) {
        List<String> words = Words.of(heading.replaceFirst(" *[(,:\u2013\u2014-].*", ""));
        return !words.isEmpty()
                && words.size() <= NAME_HEADING_WORDS
                && words.stream().allMatch(Words::isCapitalised);
    }

    Set<String> names() {
        return names;
    }

    Owner ownerOf(Statement statement) {
        Owner ofPlace = ownerOfPlace(statement);
        List<String> words = Words.of(Domains.isKnownLabel(statement.label()) ? statement.body() : statement.text());
        List<String> named = words.stream()
                .filter(word -> Words.isCapitalised(word) || !Words.isSlight(word))
                .map(People::key)
                .filter(word -> word.equals(person) || hasOwnPlace.contains(word))
                .toList();
        if (named.isEmpty()) {
            // Somebody who has no place of their own may still be whom a line in a shared list is about.
            return (ofPlace == Owner.NOBODY
                            && statement.setting().topics().stream().noneMatch(EVERYONE::occurIn)
                            && words.stream().limit(1).map(People::key).anyMatch(names::contains))
                    ? Owner.ANOTHER
                    : ofPlace;
        }
        Owner ofFirstName = (named.get(0).equals(person)
                        || (named.contains(person)
                                && statement.text().matches("(?is).*\\b(?:and|&) " + Pattern.quote(person) + "\\b.*")))
                ? Owner.THE_PERSON
                : Owner.ANOTHER;
        boolean isSubject = key(words.get(0)).equals(named.get(0))
                && (statement.form() == Statement.Form.ROW
                        || !PRONOUN.matcher(statement.text()).find())
                && named.stream().distinct().count() == 1;
        return (ofPlace == Owner.NOBODY || isSubject) ? ofFirstName : ofPlace;
    }

    private Owner ownerOfPlace(Statement statement) {
        for (String heading : Stream.concat(
                        statement.setting().trail().stream(),
                        Stream.of(statement.source().replace('_', ' ')))
                .toList()) {
            List<String> words = Words.of(heading).stream().map(People::key).toList();
            if (words.contains(person)) {
                return isNamesake(heading, words) ? Owner.ANOTHER : Owner.THE_PERSON;
            }
            if (words.stream().anyMatch(hasOwnPlace::contains)) {
                return Owner.ANOTHER;
            }
            if (EVERYONE.occurIn(heading)) {
                break;
            }
        }
        return Owner.NOBODY;
    }

    /** A heading or a file that is just the same first name with another surname. */
    private boolean isNamesake(String heading, List<String> words) {
        boolean isFile = words.size() == 3 && heading.matches(".*\\.\\w+");
        return !surname.isEmpty()
                && (isFile || (words.size() == 2 && isBareName(heading)))
                && words.get(0).equals(person)
                && !words.get(1).equals(surname)
                && couldBeName(words.get(1))
                && hasSurnameInAPlace;
    }

    private boolean couldBeName(String word) {
        return word.matches("\\p{L}{2,}")
                && !inLowerCase.contains(word)
                && !NO_NAMES.contains(word)
                && !Words.isSlight(word)
                && !Domains.isKnownLabel(word);
    }

    static String key(String word) {
        return Normalizer.normalize(word, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
    }
}
