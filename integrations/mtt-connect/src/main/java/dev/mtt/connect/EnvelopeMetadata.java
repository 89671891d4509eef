package dev.mtt.connect;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** What the Metadata transform can ask of a change event. Worked out when asked, since few jobs do. */
final class EnvelopeMetadata extends AbstractMap<String, Object> {
    private static final List<String> KEYS =
            List.of("EventTime", "SourceTimestamp", "Delay", "BinlogFile", "BinlogPos", "BinlogRow", "Gtid");
    private static final String MILLIS = "ts_ms";

    private final Struct envelope;

    EnvelopeMetadata(Struct envelope) {
        this.envelope = envelope;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        Struct source = envelope.getStruct(Envelope.SOURCE);
        boolean isLogged = !"r".equals(envelope.get(Envelope.OP));
        return switch (String.valueOf(key)) {
            case "EventTime" -> Envelope.find(envelope, MILLIS);
            case "SourceTimestamp" -> Envelope.find(source, MILLIS);
            case "Delay" ->
                get("EventTime") instanceof Long read && get("SourceTimestamp") instanceof Long written
                        ? read - written
                        : null;
            case "BinlogFile" -> isLogged ? Envelope.find(source, "file") : null;
            case "BinlogPos" -> isLogged ? Envelope.find(source, "pos") : null;
            case "BinlogRow" -> isLogged ? Envelope.find(source, "row") : null;
            case "Gtid" -> isLogged ? Envelope.find(source, "gtid") : null;
            default -> null;
        };
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        Map<String, Object> all = new LinkedHashMap<>();
        KEYS.forEach(key -> all.computeIfAbsent(key, this::get));
        return all.entrySet();
    }
}
