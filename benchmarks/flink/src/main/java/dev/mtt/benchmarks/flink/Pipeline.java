package dev.mtt.benchmarks.flink;

import dev.mtt.flink.FlinkJob;
import dev.mtt.runtime.Row;
import dev.mtt.runtime.RowKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.flink.cdc.common.data.binary.BinaryStringData;
import org.apache.flink.cdc.common.event.CreateTableEvent;
import org.apache.flink.cdc.common.event.DataChangeEvent;
import org.apache.flink.cdc.common.event.Event;
import org.apache.flink.cdc.common.event.TableId;
import org.apache.flink.cdc.common.schema.Schema;
import org.apache.flink.cdc.common.types.DataType;
import org.apache.flink.cdc.common.types.DataTypes;
import org.apache.flink.cdc.runtime.operators.transform.PostTransformOperator;
import org.apache.flink.cdc.runtime.operators.transform.PreTransformOperator;
import org.apache.flink.cdc.runtime.typeutils.BinaryRecordDataGenerator;
import org.apache.flink.cdc.runtime.typeutils.EventTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** {@link ItemsJob} in each engine. Each gets prebuilt rows of its own kind, and gives rows of that kind. */
enum Pipeline {
    /** What all the others include: the source, the step that picks a row, and the sink. */
    NO_TRANSFORM {
        @Override
        DataStream<?> on(DataStream<Long> numbers) {
            return rows(numbers).filter(row -> row.get(2) instanceof Integer qty && qty > 49);
        }
    },
    MTT {
        @Override
        DataStream<?> on(DataStream<Long> numbers) {
            return JOB.apply(rows(numbers)).rows();
        }
    },
    FLINK_SQL {
        @Override
        DataStream<?> on(DataStream<Long> numbers) {
            StreamTableEnvironment tables = StreamTableEnvironment.create(numbers.getExecutionEnvironment());
            LogicalType type = LogicalTypeParser.parse(
                    "ROW<id BIGINT, name STRING, qty INT, price DOUBLE, note STRING>", Pipeline.class.getClassLoader());
            tables.createTemporaryView(
                    "items", numbers.map(n -> pick(SQL_ROWS, n), InternalTypeInfo.<RowData>of(type)));
            Table result = tables.sqlQuery("SELECT " + PROJECTION + " FROM items WHERE " + FILTER);
            return tables.toDataStream(
                    result, result.getResolvedSchema().toPhysicalRowDataType().toInternal());
        }
    },
    FLINK_CDC {
        @Override
        DataStream<?> on(DataStream<Long> numbers) {
            EventTypeInfo type = new EventTypeInfo();
            return numbers.map(n -> n == 0 ? new CreateTableEvent(TABLE, CDC_SCHEMA) : pick(CDC_EVENTS, n), type)
                    .transform(
                            "pre",
                            type,
                            PreTransformOperator.newBuilder()
                                    .addTransform(PATH, PROJECTION, FILTER)
                                    .build())
                    .transform(
                            "post",
                            type,
                            PostTransformOperator.newBuilder()
                                    .addTransform(PATH, PROJECTION, FILTER)
                                    .addTimezone("UTC")
                                    .build());
        }
    };

    private static final String PATH = "db.items";
    private static final String PROJECTION = "id, UPPER(name) AS name_up, qty * 2 AS qty2, price";
    private static final String FILTER = "qty > 49";
    private static final FlinkJob JOB = FlinkJob.of(ItemsJobDispatcher::new);
    private static final TableId TABLE = TableId.parse(PATH);
    private static final Schema CDC_SCHEMA = Schema.newBuilder()
            .physicalColumn("id", DataTypes.BIGINT())
            .physicalColumn("name", DataTypes.STRING())
            .physicalColumn("qty", DataTypes.INT())
            .physicalColumn("price", DataTypes.DOUBLE())
            .physicalColumn("note", DataTypes.STRING())
            .build();
    private static final BinaryRecordDataGenerator CDC_RECORDS =
            new BinaryRecordDataGenerator(CDC_SCHEMA.getColumnDataTypes().toArray(DataType[]::new));

    private static final List<Row> ROWS = prebuilt(n -> Row.of(PATH, RowKind.INSERT, values(n, text -> text)));
    private static final List<RowData> SQL_ROWS = prebuilt(n ->
            GenericRowData.of(values(n, text -> StringData.fromBytes(text.getBytes(StandardCharsets.UTF_8)))));
    private static final List<Event> CDC_EVENTS = prebuilt(
            n -> DataChangeEvent.insertEvent(TABLE, CDC_RECORDS.generate(values(n, BinaryStringData::fromString))));

    abstract DataStream<?> on(DataStream<Long> numbers);

    private static DataStream<Row> rows(DataStream<Long> numbers) {
        return numbers.map(n -> pick(ROWS, n), JOB.inputType());
    }

    private static Object[] values(int n, Function<String, Object> text) {
        return new Object[] {(long) n, text.apply("item number " + n), n % 100, n / 4.0, text.apply("note " + n)};
    }

    private static <T> List<T> prebuilt(IntFunction<T> row) {
        return IntStream.range(0, 1000).mapToObj(row).toList();
    }

    private static <T> T pick(List<T> rows, long n) {
        return rows.get((int) (n % rows.size()));
    }
}
