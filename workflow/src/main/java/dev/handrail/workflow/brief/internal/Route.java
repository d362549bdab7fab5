package dev.handrail.workflow.brief.internal;

import static java.util.stream.Collectors.joining;

import dev.handrail.core.brief.BriefRequest;
import dev.handrail.workflow.brief.internal.domain.Domain;
import dev.handrail.workflow.brief.internal.domain.Domains;
import dev.handrail.workflow.brief.internal.model.Dialogue;
import dev.handrail.workflow.brief.internal.model.Model;
import dev.handrail.workflow.brief.internal.model.ModelFailure;
import dev.handrail.workflow.brief.internal.model.Models;
import java.util.Optional;

/** The domain of a request, and who chose it why. */
record Route(Domain domain, String router, String rationale) {
    /** An explicit choice, else a local model's if one is set up, else the first domain with a keyword in the prompt. */
    static Route of(BriefRequest request, Domains domains, Models models, Dialogue dialogue) {
        if (request.domain().isPresent()) {
            return new Route(domains.get(request.domain().get()), "explicit", "The request names it.");
        }
        Optional<String> prompt = request.prompt().or(request::focus);
        Optional<Model> local = prompt.flatMap(any -> models.findLocal());
        String words = prompt.orElse(request.folder().replaceAll("[_/]", " "));
        if (local.isEmpty()) {
            return byKeywords(words, domains, "keyword-match");
        }
        String choices = domains.all().stream()
                .map(domain -> domain.name() + " (" + domain.title() + ")")
                .collect(joining(", "));
        try {
            String answer = dialogue.askOnce(
                            "router",
                            local.get(),
                            "Choose the kind of brief that the user wants. Answer with one of these names alone: "
                                    + choices,
                            words)
                    .replaceAll("^\\W+|\\W+$", "");
            return domains.all().stream()
                    .filter(domain -> domain.name().equalsIgnoreCase(answer))
                    .findFirst()
                    .map(domain ->
                            new Route(domains.get(domain.name()), local.get().name(), "The local model chose it."))
                    .orElseGet(() -> byKeywords(
                            words, domains, "keyword-match (" + local.get().name() + " named no domain)"));
        } catch (ModelFailure e) {
            return byKeywords(words, domains, "keyword-match (" + e.reason() + ")");
        }
    }

    private static Route byKeywords(String words, Domains domains, String router) {
        return domains.all().stream()
                .flatMap(domain -> domain.keywords()
                        .in(words)
                        .limit(1)
                        .map(found -> new Route(
                                domains.get(domain.name()), router, "The request has '" + found.group() + "'.")))
                .findFirst()
                .orElseGet(() -> new Route(
                        domains.usual(), router, "The request has no domain's keyword, so this is the default."));
    }
}
