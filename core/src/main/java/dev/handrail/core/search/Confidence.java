package dev.handrail.core.search;

/** Whether the standards seem to answer a query at all. An estimate, not a guarantee. */
public enum Confidence {
    HIGH,
    LOW
}
