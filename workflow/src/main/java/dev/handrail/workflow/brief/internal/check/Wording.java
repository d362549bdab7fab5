package dev.handrail.workflow.brief.internal.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.handrail.workflow.brief.internal.notes.Words;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can be told of a text from its words: its figures, its names, which way things go, and what it denies or only expects. */
record Wording(String text) {
    private static final Pattern FIGURE = Pattern.compile(
            "(?i)(?:\\b(from|to|by) )?((?:(?<![\\w.])-)?[$\u20AC\u00A3]?)(?<![\\p{L}\\d.,])(\\d++(?:,\\d{3})*+(?:\\.\\d++)?)(?: ?(%|per ?cent\\b|thousand\\b|million\\b|billion\\b|(?:k|m|bn|x|ms|s|[kmgt]b)\\b))?");
    private static final List<String> NUMBER_WORDS = List.of(
            "zero", "", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve");
    private static final Map<String, Integer> ZEROS =
            Map.of("k", 3, "thousand", 3, "m", 6, "million", 6, "bn", 9, "billion", 9);
    private static final Pattern JOINT = Pattern.compile("(?i)[;.] |,? (?:and|but|while|whereas) ");
    private static final Set<String> EXACT =
            Words.setOf("""
            second minute hour day week month quarter year half third double triple twice dozen hundred thousand million twenty thirty forty fifty
            all every only always most""").stream().map(Words::stem).collect(toSet());
    private static final Set<String> DENIALS =
            Words.setOf("no not never none nobody nothing neither nor without cannot unable");
    private static final List<String> NEGATING = List.of("un", "in", "im", "dis", "non");
    private static final Set<String> HEDGES = Words.setOf(
            "may might could will would should if unless plan plans planned planning hope hopes hoping expect expects expected maybe probably possibly likely i'll we'll worried propose proposed considering");
    private static final Pattern CLAUSE_END = Pattern.compile(
            "(?i)[,;:.!?()\u2013\u2014](?!\\d)| - |\\b(?:but|because|so|although|though|while|which|until|after|since|and)\\b");

    /** Opposites. Words on one side of a bar say much the same. */
    private static final List<List<Set<String>>> AXES = """
            increase up rise rose risen grow grew grown growth raise higher more climb jump gain boost | decrease down reduce reduction cut fall fell fallen drop lower less fewer shrink shrank decline halve
            improve better faster | worse worsen slower degrade regress
            pass succeed success successful | fail failure
            approve accept grant | reject deny denied decline refuse
            before early earlier ahead | after late later behind
            above exceed | below under
            start begin began begun resume | stop halt pause cancel cancelled
            add enable | remove disable delete
            won win | lose lost
            hire join | fire resign quit
            open unresolved blocked | closed resolved unblocked
            ship launch release deliver live | delay postpone slip
            save saving | spend spent waste
            """.lines().map(axis -> Stream.of(axis.split("\\|", 0))
            .map(side -> Words.setOf(side).stream().map(Words::stem).collect(toSet()))
            .toList()).toList();

    /** A number with its currency and unit, and the "from" or "to" before it. */
    record Figure(String value, String role) {}

    List<Figure> figures() {
        Stream<Figure> inDigits = FIGURE.matcher(text).results().map(found -> {
            String unit = requireNonNullElse(found.group(4), "").toLowerCase(Locale.ROOT);
            // Alone, "m" may be metres or minutes.
            int zeros = unit.equals("m") && found.group(2).matches("-?") ? 0 : ZEROS.getOrDefault(unit, 0);
            String number = new BigDecimal(found.group(3).replace(",", ""))
                    .movePointRight(zeros)
                    .stripTrailingZeros()
                    .toPlainString();
            return new Figure(
                    found.group(2) + number + (zeros > 0 ? "" : unit.replaceFirst("per ?cent", "%")),
                    requireNonNullElse(found.group(1), "").toLowerCase(Locale.ROOT));
        });
        return Stream.concat(
                        inDigits,
                        lowerCaseWords()
                                .filter(NUMBER_WORDS::contains)
                                .map(word -> new Figure(String.valueOf(NUMBER_WORDS.indexOf(word)), "")))
                .toList();
    }

    /** Of all its words, the slight ones too. */
    Set<String> stems() {
        return lowerCaseWords().map(Words::stem).collect(toSet());
    }

    /** Words of time and amount, which have no synonyms. */
    Stream<String> exactWords() {
        return new Wording(FIGURE.matcher(text).replaceAll(" "))
                .lowerCaseWords()
                .filter(word -> EXACT.contains(Words.stem(word)));
    }

    /** What it says of one thing, and then of another. */
    List<Wording> parts() {
        return JOINT.splitAsStream(text).map(Wording::new).toList();
    }

    /** The parts that have most of another text's subject matter. */
    Wording nearestTo(Wording other) {
        Set<String> matter = other.lowerCaseWords()
                .filter(word -> !Words.isSlight(word) && !hasDirection(word) && !isCounted(word))
                .map(Words::stem)
                .collect(toSet());
        Map<Long, String> byShared = parts().stream()
                .collect(groupingBy(
                        part -> part.stems().stream().filter(matter::contains).count(),
                        Collectors.mapping(Wording::text, joining("; "))));
        return byShared.entrySet().stream()
                .max(Map.Entry.comparingByKey())
                .map(best -> new Wording(best.getValue()))
                .orElse(this);
    }

    /** Words with a capital that start no sentence, and those such as {@code p95}. In order. */
    List<String> names() {
        return Stream.of(text.split("(?<=[.!?:]) +|\n| \u2013 ", 0))
                .flatMap(sentence -> {
                    List<String> words = Words.of(sentence);
                    return IntStream.range(0, words.size())
                            .filter(i -> (i > 0 && Words.isCapitalised(words.get(i)))
                                    || words.get(i).matches("\\p{L}+\\d.*|\\p{Lu}.*\\p{Lu}.*"))
                            .mapToObj(words::get);
                })
                .filter(word -> !Words.isSlight(word))
                .toList();
    }

    /** The stems of the first words that a "not" governs, or else a "may". */
    Set<String> governed(boolean byDenial) {
        return scopes(byDenial).flatMap(scope -> scope.stream().limit(1)).collect(toSet());
    }

    /** The stems of all words from a "not" or a "may" to the end of its clause. */
    Set<String> inScope(boolean ofDenial) {
        return scopes(ofDenial).flatMap(List::stream).collect(toSet());
    }

    private Stream<List<String>> scopes(boolean ofDenial) {
        Predicate<String> opens =
                word -> ofDenial ? DENIALS.contains(word) || word.endsWith("n't") : HEDGES.contains(word);
        return CLAUSE_END
                .splitAsStream(text.replaceAll("\\bMay\\b(?= \\d)|(?<=\\d |in |by )May\\b", ""))
                .flatMap(clause -> {
                    List<String> words = new Wording(clause).lowerCaseWords().toList();
                    return IntStream.range(0, words.size())
                            .filter(i -> opens.test(words.get(i)))
                            .mapToObj(i -> words.stream()
                                    .skip(i + 1L)
                                    .filter(word -> !Words.isSlight(word) && !opens.test(word))
                                    .map(Words::stem)
                                    .toList());
                });
    }

    /** A word of this text for which the other has only the opposite. */
    Optional<String> findOpposedBy(Wording other) {
        Set<String> theirs = other.stems();
        return lowerCaseWords()
                .filter(word -> !theirs.contains(Words.stem(word)))
                .filter(word -> NEGATING.stream()
                                .anyMatch(prefix -> word.length() > 3
                                        && (theirs.contains(Words.stem(prefix + word))
                                                || (word.startsWith(prefix)
                                                        && word.length() > prefix.length() + 3
                                                        && theirs.contains(
                                                                Words.stem(word.substring(prefix.length()))))))
                        || AXES.stream()
                                .anyMatch(axis -> IntStream.of(0, 1)
                                        .anyMatch(side -> axis.get(side).contains(Words.stem(word))
                                                && Collections.disjoint(axis.get(side), theirs)
                                                && !Collections.disjoint(axis.get(1 - side), theirs))))
                .findFirst();
    }

    /** Its stems, and those of the words that say much the same. */
    Set<String> stemsAndSynonyms() {
        Set<String> own = stems();
        return Stream.concat(
                        own.stream(),
                        AXES.stream()
                                .flatMap(List::stream)
                                .filter(side -> !Collections.disjoint(side, own))
                                .flatMap(Set::stream))
                .collect(toSet());
    }

    static boolean hasDirection(String word) {
        return AXES.stream().flatMap(List::stream).anyMatch(side -> side.contains(Words.stem(word)));
    }

    /** Whether it is compared by other means than as a word. */
    static boolean isCounted(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return Character.isDigit(word.charAt(0))
                || NUMBER_WORDS.contains(lower)
                || ZEROS.containsKey(lower)
                || lower.equals("percent")
                || DENIALS.contains(lower)
                || HEDGES.contains(lower)
                || lower.endsWith("n't");
    }

    private Stream<String> lowerCaseWords() {
        return Words.of(text).stream().map(word -> word.toLowerCase(Locale.ROOT));
    }
}
