package dev.mtt.runtime.function;

import dev.mtt.annotations.SqlFunction;
import dev.mtt.runtime.support.NeverFails;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** Lengths, distances and projections of vectors. Sums are taken in doubles. */
public final class VectorFunctions {
    private static final long LARGEST_MATRIX = 1 << 24;
    private static final Recent<Projection, float[][]> MATRICES = new Recent<>(8, Projection::matrix);

    private VectorFunctions() {}

    /** The methods of {@code VECTOR_REDUCE}. */
    public enum Reduction {
        TRUNCATE,
        RANDOM_PROJECTION,
        SPARSE_RANDOM_PROJECTION;

        public static Reduction of(String name) {
            return Choices.named(values(), name, "a method of VECTOR_REDUCE");
        }
    }

    @SqlFunction("VECTOR_DIMS")
    @NeverFails
    public static int dimensions(Vector vector) {
        return vector.elements.length;
    }

    @SqlFunction("VECTOR_NORM")
    @NeverFails
    public static double norm(Vector vector) {
        return Math.sqrt(dot(vector.elements, vector.elements));
    }

    @SqlFunction("INNER_PRODUCT")
    public static double innerProduct(Vector a, Vector b) {
        requireSameSize(a, b);
        return dot(a.elements, b.elements);
    }

    @SqlFunction("COSINE_DISTANCE")
    public static double cosineDistance(Vector a, Vector b) {
        double product = innerProduct(a, b);
        double norms = norm(a) * norm(b);
        return norms == 0 ? 1 : 1 - product / norms;
    }

    @SqlFunction("L1_DISTANCE")
    public static double l1Distance(Vector a, Vector b) {
        requireSameSize(a, b);
        double sum = 0;
        for (int i = 0; i < a.elements.length; i++) {
            sum += Math.abs((double) a.elements[i] - b.elements[i]);
        }
        return sum;
    }

    @SqlFunction("L2_DISTANCE")
    public static double l2Distance(Vector a, Vector b) {
        requireSameSize(a, b);
        double sum = 0;
        for (int i = 0; i < a.elements.length; i++) {
            double difference = (double) a.elements[i] - b.elements[i];
            sum += difference * difference;
        }
        return Math.sqrt(sum);
    }

    @SqlFunction("VECTOR_NORMALIZE")
    @NeverFails
    public static ByteBuffer normalize(Vector vector) {
        double norm = norm(vector);
        float[] unit = vector.elements.clone();
        for (int i = 0; norm != 0 && i < unit.length; i++) {
            unit[i] = (float) (unit[i] / norm);
        }
        return buffer(unit);
    }

    @SqlFunction("VECTOR_REDUCE")
    public static ByteBuffer reduce(Vector vector, long dimensions, Reduction method) {
        if (dimensions < 1) {
            throw new BadValueException("A vector needs at least one dimension, not " + dimensions);
        }
        float[] elements = vector.elements;
        if (elements.length <= dimensions) {
            return buffer(elements);
        }
        float[] reduced = Arrays.copyOf(elements, (int) dimensions);
        if (method != Reduction.TRUNCATE) {
            float[][] matrix = MATRICES.get(
                    new Projection(elements.length, reduced.length, method == Reduction.SPARSE_RANDOM_PROJECTION));
            for (int i = 0; i < reduced.length; i++) {
                reduced[i] = (float) dot(matrix[i], elements);
            }
        }
        return buffer(reduced);
    }

    /** Distances between projected vectors mean something only if every row, in every JVM, meets the same matrix. */
    private record Projection(int from, int to, boolean sparse) {
        float[][] matrix() {
            if ((long) from * to > LARGEST_MATRIX) {
                throw new BadValueException("A projection from " + from + " to " + to
                        + " dimensions needs a matrix of more than " + LARGEST_MATRIX + " numbers");
            }
            Random random = new Random(42);
            float[][] matrix = new float[to][from];
            for (float[] row : matrix) {
                for (int i = 0; i < from; i++) {
                    row[i] = (float)
                            (sparse ? sparseWeight(random.nextDouble()) : random.nextGaussian() / Math.sqrt(to));
                }
            }
            return matrix;
        }

        private static double sparseWeight(double draw) {
            return draw < 1.0 / 6 ? Math.sqrt(3) : draw < 2.0 / 6 ? -Math.sqrt(3) : 0;
        }
    }

    private static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (double) a[i] * b[i];
        }
        return sum;
    }

    private static void requireSameSize(Vector a, Vector b) {
        if (a.elements.length != b.elements.length) {
            throw new BadValueException(
                    "The vectors have " + a.elements.length + " and " + b.elements.length + " dimensions");
        }
    }

    private static ByteBuffer buffer(float[] elements) {
        ByteBuffer buffer = ByteBuffer.allocate(Float.BYTES * elements.length);
        buffer.asFloatBuffer().put(elements);
        return buffer;
    }
}
