package dev.mtt.flink;

import dev.mtt.runtime.Row;
import dev.mtt.runtime.TableSchema;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** The streams that come out of a job. */
public final class JobOutput {
    private final SingleOutputStreamOperator<Row> rows;
    private final OutputTag<Row> errors;
    private final List<TableSchema> tables;
    private final List<TableSchema> errorTables;

    JobOutput(
            SingleOutputStreamOperator<Row> rows,
            OutputTag<Row> errors,
            List<TableSchema> tables,
            List<TableSchema> errorTables) {
        this.rows = rows;
        this.errors = errors;
        this.tables = List.copyOf(tables);
        this.errorTables = List.copyOf(errorTables);
    }

    /** The rows of all tables but the error tables. This is the job's operator, to name or to give a uid. */
    public SingleOutputStreamOperator<Row> rows() {
        return rows;
    }

    /** The rows of one output table, or of one error table. */
    public DataStream<Row> rows(String path) {
        TableSchema table = schema(path);
        DataStream<Row> all = errorTables.contains(table) ? errors() : rows;
        return Streams.following(
                        all,
                        all.flatMap(
                                (Row row, Collector<Row> out) -> {
                                    if (row.table().equals(path)) {
                                        out.collect(row);
                                    }
                                },
                                RowType.of(List.of(table))))
                .name(path);
    }

    /** The bad rows that the job routes, under {@code row_error_handle_way = ROUTE_TO_TABLE}. One that no operator reads fails the Flink job. */
    public DataStream<Row> errors() {
        return rows.getSideOutput(errors);
    }

    /** {@link #rows()}, spread over subtasks so that the changes of each output row stay in order. */
    public KeyedStream<Row, String> keyByPrimaryKey() {
        return rows.keyBy(new PrimaryKeys(tables), Types.STRING);
    }

    /** The tables of {@link #rows()}. */
    public List<TableSchema> schemas() {
        return tables;
    }

    /** The schema of one output table, or of one error table. */
    public TableSchema schema(String path) {
        List<TableSchema> all =
                Stream.concat(tables.stream(), errorTables.stream()).toList();
        return all.stream()
                .filter(table -> table.path().equals(path))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("The job has no output table " + path + ". It has: "
                        + all.stream().limit(20).map(TableSchema::path).collect(Collectors.joining(", "))
                        + (all.size() > 20 ? ", ..." : ".")));
    }
}
