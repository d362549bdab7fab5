package dev.handrail.core.search;

/** How a search ranked its passages. */
public enum RetrievalMethod {
    /** By keywords and by meaning. */
    HYBRID,
    /** By keywords alone: the vectors are not ready, or there is no model. */
    KEYWORD,
    /** By scanning the files: there is no usable index. */
    GREP_FALLBACK
}
