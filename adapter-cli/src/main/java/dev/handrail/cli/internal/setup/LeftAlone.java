package dev.handrail.cli.internal.setup;

/** A file that cannot be changed safely. Its message says why, without a full stop. */
final class LeftAlone extends RuntimeException {
    LeftAlone(String why) {
        super(why);
    }
}
