package dev.handrail.core.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Content hashes. */
public final class Hashes {
    private Hashes() {}

    public static byte[] sha256(byte[] content) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }

    /** The first 128 bits of the SHA-256, as 32 hex digits. */
    public static String hex(byte[] content) {
        return HexFormat.of().formatHex(sha256(content), 0, 16);
    }

    public static String hex(String content) {
        return hex(content.getBytes(UTF_8));
    }
}
