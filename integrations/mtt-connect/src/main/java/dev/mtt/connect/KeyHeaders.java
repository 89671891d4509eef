package dev.mtt.connect;

import dev.mtt.runtime.RowKind;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;

/** When a key changes, Debezium puts the other key in a header, where it must not get past the job. */
final class KeyHeaders {
    private static final List<String> NAMES = List.of("__debezium.oldkey", "__debezium.newkey");

    private KeyHeaders() {}

    /** The record's headers, with each such key transformed as that of the same row would be. */
    static Headers of(ConnectRecord<?> record, InputTable table, InputTable.Result result) {
        Headers headers = without(record, result.table());
        if (headers.size() == record.headers().size()) {
            return headers;
        }
        for (String name : NAMES) {
            Header header = record.headers().lastWithName(name);
            // One that has been through a topic is no longer a struct, and stays out.
            if (header != null
                    && header.value() instanceof Struct key
                    && key.schema().equals(table.shape().key())) {
                InputTable.Result other = table.apply(withKey(result.input(), table, key), RowKind.INSERT, Map.of());
                if (other != null && other.table().keySchema() != null) {
                    headers.add(name, other.table().key(other), other.table().keySchema());
                }
            }
        }
        return headers;
    }

    /** The record's headers, less those that hold a key that the job changes. */
    static Headers without(ConnectRecord<?> record, OutputTable output) {
        Headers headers = record.headers().duplicate();
        if (!headers.isEmpty() && !output.leavesKeyAlone()) {
            NAMES.forEach(headers::remove);
        }
        return headers;
    }

    private static Struct withKey(Struct image, InputTable table, Struct key) {
        Struct copy = new Struct(image.schema());
        image.schema().fields().forEach(field -> copy.put(field, ConnectTypes.get(image, field)));
        table.key().writeInto(copy, key);
        return copy;
    }
}
