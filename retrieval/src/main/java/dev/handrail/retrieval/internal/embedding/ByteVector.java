package dev.handrail.retrieval.internal.embedding;

import org.apache.lucene.util.VectorUtil;

/** A unit vector with a byte for each component: a quarter of the memory, for cosines that are off by about 0.001. */
public final class ByteVector {
    private final byte[] components;
    private final float step;

    public ByteVector(float[] vector) {
        float largest = Float.MIN_NORMAL;
        for (float component : vector) {
            largest = Math.max(largest, Math.abs(component));
        }
        step = largest / Byte.MAX_VALUE;
        components = new byte[vector.length];
        for (int i = 0; i < vector.length; i++) {
            components[i] = (byte) Math.round(vector[i] / step);
        }
    }

    public int dimension() {
        return components.length;
    }

    public float cosine(ByteVector other) {
        return VectorUtil.dotProduct(components, other.components) * step * other.step;
    }
}
