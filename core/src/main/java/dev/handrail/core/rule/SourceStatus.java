package dev.handrail.core.rule;

import java.time.Duration;
import java.util.Optional;

/**
 * How fresh the copy of a remote source is.
 *
 * @param age the time since the source last gave or confirmed the copy; empty if there is no copy
 * @param failure why the latest attempt to reach it failed, if it did
 */
public record SourceStatus(RuleOrigin origin, Optional<Duration> age, Optional<String> failure) {}
