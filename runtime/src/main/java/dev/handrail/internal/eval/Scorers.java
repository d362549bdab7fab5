package dev.handrail.internal.eval;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.handrail.core.brief.Brief;
import dev.handrail.core.brief.CitationCheck;
import dev.handrail.workflow.brief.internal.domain.Domain;
import dev.handrail.workflow.brief.internal.domain.Domains;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** AI-OS's eight scorers, and one that opens each cited line. For one use. */
final class Scorers {
    private static final String PLAIN_SUMMARY = "Weekly update synthesized from local project evidence";

    private final Brief brief;
    private final JsonNode reference;

    Scorers(Brief brief, JsonNode reference) {
        this.brief = brief;
        this.reference = reference;
    }

    List<BriefEval.Score> score(List<CitationCheck> checks, Domain domain) {
        Set<String> sources =
                brief.evidence().stream().map(Brief.Evidence::source).collect(toSet());
        int leastSources = reference.path("expected_min_source_count").asInt(1);
        return List.of(
                faulting(
                        "summary_terms_present",
                        wanted("required_summary_terms")
                                .filter(term -> !brief.summary()
                                        .toLowerCase(Locale.ROOT)
                                        .contains(term.toLowerCase(Locale.ROOT)))),
                faulting(
                        "expected_sources_present",
                        wanted("expected_evidence_sources").filter(source -> !sources.contains(source))),
                faulting(
                        "section_minimums_met",
                        reference.path("minimum_section_counts").properties().stream()
                                .filter(it ->
                                        countOf(it.getKey()) < it.getValue().asInt())
                                .map(Map.Entry::getKey)),
                faulting(
                        "source_diversity_met",
                        Stream.of(sources.size() + " of " + leastSources + " sources")
                                .filter(any -> sources.size() < leastSources)),
                faulting(
                        "section_prefix_purity",
                        brief.sections().stream()
                                .flatMap(section -> section.items().stream()
                                        .map(Brief.Item::text)
                                        .filter(text -> isMislabelled(text, section, domain)))),
                faulting(
                        "expected_summary_mode",
                        Stream.of(brief.summary())
                                .filter(it -> reference
                                                .path("expected_deterministic_summary")
                                                .asBoolean()
                                        && !it.startsWith(PLAIN_SUMMARY))),
                faulting(
                        "expected_empty_sections",
                        wanted("expected_empty_sections").filter(key -> countOf(key) > 0)),
                faulting(
                        "all_items_grounded",
                        checks.stream()
                                .map(CitationCheck::item)
                                .filter(item -> item.source().isEmpty() || item.lineNumber() == 0)
                                .map(Brief.Item::text)),
                citations(checks));
    }

    static BriefEval.Score citations(List<CitationCheck> checks) {
        return faulting(
                "citations_hold",
                checks.stream()
                        .filter(check -> !(check instanceof CitationCheck.Holds))
                        .map(check -> check.item().text()));
    }

    static BriefEval.Score faulting(String key, Stream<String> faults) {
        List<String> all = faults.toList();
        return new BriefEval.Score(key, all.isEmpty(), String.join("; ", all));
    }

    /** Only a label counts, so that "1:1" and "10:30" are no fault. */
    private static boolean isMislabelled(String text, Brief.Section section, Domain domain) {
        String label = text.replaceFirst("(?s):.*", "");
        return Domains.isKnownLabel(label)
                && domain.sections().stream()
                        .noneMatch(part -> part.key().equals(section.key())
                                && part.signs().labels().include(label));
    }

    private Stream<String> wanted(String key) {
        return reference.path(key).valueStream().map(JsonNode::asText);
    }

    private int countOf(String key) {
        return brief.sections().stream()
                .filter(section -> section.key().equals(key))
                .mapToInt(section -> section.items().size())
                .sum();
    }
}
