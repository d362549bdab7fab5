package dev.handrail.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A call that could not be carried out. Its message names the cause, and the next step where there is one. */
public final class HandrailException extends RuntimeException {
    /** Stable reasons that a program may branch on. Later releases may add more. */
    public enum Code {
        /** An argument is missing, malformed or over a limit. */
        INVALID_ARGUMENT,
        /** A settings file or variable holds something that Handrail cannot use. */
        INVALID_SETTING,
        /** The file, heading or name that was asked for is not there. */
        NOT_FOUND,
        /** The input was fine, but a disk, a model or a service failed. */
        FAULT
    }

    private final Code code;

    public HandrailException(Code code, String message) {
        this(code, message, null);
    }

    public HandrailException(Code code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = requireNonNull(code);
    }

    public static HandrailException invalidArgument(String message) {
        return new HandrailException(Code.INVALID_ARGUMENT, message);
    }

    public static HandrailException notFound(String message) {
        return new HandrailException(Code.NOT_FOUND, message);
    }

    public Code code() {
        return code;
    }
}
