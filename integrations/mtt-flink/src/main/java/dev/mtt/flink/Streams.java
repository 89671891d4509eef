package dev.mtt.flink;

import dev.mtt.runtime.Row;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.UnionTransformation;

/** What every operator that MTT adds has to see to. */
final class Streams {
    private Streams() {}

    /** Between operators of unequal parallelism Flink deals rows out in turn, which would reorder a key's changes. */
    static <T> SingleOutputStreamOperator<T> following(DataStream<?> input, SingleOutputStreamOperator<T> operator) {
        Transformation<?> upstream = input.getTransformation();
        if (!(upstream instanceof PartitionTransformation)) {
            operator.getTransformation().setParallelism(upstream.getParallelism(), upstream.isParallelismConfigured());
        }
        return operator;
    }

    /** Whether the stream is a union whose parts differ in parallelism, so that no operator can follow them all. */
    static boolean isUneven(DataStream<?> rows) {
        return parts(rows.getTransformation())
                        .map(Transformation::getParallelism)
                        .distinct()
                        .count()
                > 1;
    }

    private static Stream<Transformation<?>> parts(Transformation<?> stream) {
        return stream instanceof UnionTransformation
                ? stream.getInputs().stream().flatMap(Streams::parts)
                : Stream.of(stream);
    }

    /** Refuses a stream for which Flink would fall back to Kryo. */
    static DataStream<Row> typed(DataStream<Row> rows) {
        TypeInformation<Row> type = rows.getType();
        if (!(type instanceof RowType)) {
            throw new IllegalArgumentException(
                    "The stream's rows have the type " + type + ", which Flink would copy with Kryo."
                            + " Give FlinkJob.inputType() to the source or function that makes them, or call returns(job.inputType()) on it.");
        }
        return rows;
    }
}
