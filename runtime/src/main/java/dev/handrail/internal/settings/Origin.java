package dev.handrail.internal.settings;

/** Where a setting was written, from the strongest to the weakest. */
enum Origin {
    FLAG,
    VARIABLE,
    DOT_ENV,
    /** Comes with a clone, so it is not trusted. */
    PROJECT_FILE,
    USER_FILE
}
