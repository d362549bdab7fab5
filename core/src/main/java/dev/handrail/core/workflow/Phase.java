package dev.handrail.core.workflow;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is to be done now, and what its gate will ask.
 *
 * @param number from 1
 * @param standards a query for the standards that bear on it
 * @param evidence for each name, what it must be
 * @param checks what Handrail will look at itself
 */
public record Phase(
        int number,
        String name,
        String instructions,
        Optional<String> standards,
        Map<String, String> evidence,
        List<String> checks) {
    public Phase {
        evidence = Collections.unmodifiableMap(new LinkedHashMap<>(evidence));
        checks = List.copyOf(checks);
    }
}
