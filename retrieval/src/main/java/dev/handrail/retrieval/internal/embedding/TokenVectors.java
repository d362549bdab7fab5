package dev.handrail.retrieval.internal.embedding;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One vector for each distinct word piece of a text, kept as sign bits. Bits rank as well as floats do, in a
 * thirty-second of the space. Never changed once built.
 */
public final class TokenVectors {
    public static final TokenVectors NONE = new TokenVectors(new int[0], new long[0]);

    private final int[] pieces;
    private final long[] bits;

    TokenVectors(int[] pieces, long[] bits) {
        this.pieces = pieces;
        this.bits = bits;
    }

    public int count() {
        return pieces.length;
    }

    /** The word piece's number in the model's vocabulary. */
    public int piece(int token) {
        return pieces[token];
    }

    /** How near the nearest of the other text's tokens is to this one: 1 for the same, about 0 for unrelated. */
    public double bestSimilarity(int token, TokenVectors other) {
        int width = bits.length / pieces.length;
        int unrelated = width * Long.SIZE / 2;
        int least = unrelated;
        for (int at = 0; at < other.bits.length; at += width) {
            least = Math.min(least, SignBits.distance(bits, token * width, other.bits, at, width));
        }
        return 1 - (double) least / unrelated;
    }

    int byteCount() {
        return 2 * Integer.BYTES + pieces.length * Integer.BYTES + bits.length * Long.BYTES;
    }

    void writeTo(ByteBuffer out) {
        out.putInt(pieces.length).putInt(bits.length);
        Arrays.stream(pieces).forEach(out::putInt);
        Arrays.stream(bits).forEach(out::putLong);
    }

    static TokenVectors readFrom(ByteBuffer in) {
        int[] pieces = new int[in.getInt()];
        long[] bits = new long[in.getInt()];
        in.asIntBuffer().get(pieces);
        in.position(in.position() + pieces.length * Integer.BYTES)
                .asLongBuffer()
                .get(bits);
        return new TokenVectors(pieces, bits);
    }
}
