package dev.handrail.internal.settings;

import dev.handrail.core.rule.RuleSource;
import java.util.Optional;

/**
 * A rule source as the settings give it.
 *
 * @param toApprove what a person must approve before it is used, if it came with the project and is remote
 */
public record SourceSetting(RuleSource source, Optional<String> toApprove) {}
