package dev.mtt.seatunnel;

import dev.mtt.annotations.NewColumns;
import dev.mtt.processor.JobRequest;
import dev.mtt.processor.shell.JobLoader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.factory.FactoryUtil;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.transform.SeaTunnelFlatMapTransform;
import org.apache.seatunnel.api.transform.SeaTunnelMapTransform;
import org.apache.seatunnel.api.transform.SeaTunnelTransform;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigFactory;

/** A job compiled in memory, and the plugin built for it the way SeaTunnel's engines build one. */
record Plugins(ClassLoader loader) {
    /** Each table is the inside of a {@code schema} block. */
    static Plugins compile(NewColumns newColumns, String transforms, String... tables) {
        String job = Stream.of(tables)
                .map(table -> "{ schema { " + table + " } }")
                .collect(Collectors.joining("\n", "source { FakeSource { tables_configs = [", "] } }\n"));
        JobLoader.Loaded loaded = JobLoader.load(
                JobRequest.ofText(job + "transform { " + transforms + " }").withNewColumns(newColumns));
        return new Plugins(loaded.dispatcherClass().getClassLoader());
    }

    static CatalogTable table(String schema) {
        return CatalogTableUtil.buildWithConfig(ConfigFactory.parseString("schema { " + schema + " }"));
    }

    SeaTunnelTransform<SeaTunnelRow> open(String... tables) {
        return open("job = \"job.Job\"", Stream.of(tables).map(Plugins::table).toList());
    }

    @SuppressWarnings("unchecked")
    SeaTunnelTransform<SeaTunnelRow> open(String options, List<CatalogTable> tables) {
        SeaTunnelTransform<?> transform = FactoryUtil.createAndPrepareMultiTableTransform(
                tables, ReadonlyConfig.fromConfig(ConfigFactory.parseString(options)), loader, "Mtt");
        transform.open();
        return (SeaTunnelTransform<SeaTunnelRow>) transform;
    }

    /** The transform as a worker gets it. */
    @SuppressWarnings("unchecked")
    SeaTunnelTransform<SeaTunnelRow> shipped(SeaTunnelTransform<SeaTunnelRow> transform)
            throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(transform);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(type.getName(), false, loader);
            }
        }) {
            return (SeaTunnelTransform<SeaTunnelRow>) in.readObject();
        }
    }

    static SeaTunnelRow row(String table, Object... values) {
        SeaTunnelRow row = new SeaTunnelRow(values);
        row.setTableId(table);
        return row;
    }

    static List<SeaTunnelRow> run(SeaTunnelTransform<SeaTunnelRow> transform, SeaTunnelRow row) {
        return transform instanceof SeaTunnelMapTransform<SeaTunnelRow> map
                ? Stream.ofNullable(map.map(row)).toList()
                : ((SeaTunnelFlatMapTransform<SeaTunnelRow>) transform).flatMap(row);
    }

    static Column column(String name, SeaTunnelDataType<?> type, long length, boolean nullable) {
        return PhysicalColumn.of(name, type, Long.valueOf(length), nullable, null, null);
    }
}
