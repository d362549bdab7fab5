package dev.handrail.core.search;

import dev.handrail.core.Problem;
import java.util.List;

/**
 * The index after {@link Standards#index}.
 *
 * @param embedded how many passages this call ran the model on; the rest were in the cache
 * @param method how searches are now ranked
 * @param skipped each file that was left out, with the reason
 * @param notices why the method is not hybrid, if it is not
 */
public record IndexReport(
        int files, int passages, int embedded, RetrievalMethod method, List<Problem> skipped, List<String> notices) {
    public IndexReport {
        skipped = List.copyOf(skipped);
        notices = List.copyOf(notices);
    }
}
