package dev.mtt.connect;

import dev.mtt.runtime.TablePath;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How topics and schemas are named after tables. */
final class Topics {
    private static final Pattern ILLEGAL_IN_TOPIC = Pattern.compile("[^A-Za-z0-9._-]");
    private static final Pattern ILLEGAL_IN_AVRO = Pattern.compile("[^A-Za-z0-9._]|(?<![^.])(?=\\d)");

    private Topics() {}

    /** The ways in which a topic may end in a table's name, longest first. Debezium leaves out PostgreSQL's database. */
    static List<String> endings(TablePath table) {
        return Stream.of(
                        table,
                        new TablePath(null, table.schema(), table.table()),
                        new TablePath(null, null, table.table()))
                .map(path -> ILLEGAL_IN_TOPIC.matcher(path.toString()).replaceAll("_"))
                .toList();
    }

    /** The topic of a table's rows, once the job has given them another name. */
    static String renamed(String topic, TablePath from, TablePath to) {
        if (from.toString().equals(to.toString())) {
            return topic;
        }
        List<String> before = endings(from);
        List<String> after = endings(to);
        for (int i = 0; i < before.size(); i++) {
            int start = topic.length() - before.get(i).length();
            if (topic.endsWith(before.get(i)) && (start == 0 || !Character.isLetterOrDigit(topic.charAt(start - 1)))) {
                // An ending that leaves out the part that has changed would send two tables to one topic.
                boolean shows = !before.get(i).equals(after.get(i));
                return topic.substring(0, start) + after.get(shows ? i : 0);
            }
        }
        return topic + "." + after.get(0);
    }

    /** Debezium names a schema after its topic, as in {@code topic.Value}, and so must a renamed table's be. */
    static @Nullable String schemaName(@Nullable String name, String topic, String newTopic) {
        if (name == null || topic.equals(newTopic)) {
            return name;
        }
        String base = name.startsWith(topic)
                ? newTopic
                : ILLEGAL_IN_AVRO.matcher(newTopic).replaceAll("_");
        String last = name.substring(name.lastIndexOf('.') + 1);
        return List.of("Key", "Value", "Envelope").contains(last) ? base + "." + last : name;
    }
}
