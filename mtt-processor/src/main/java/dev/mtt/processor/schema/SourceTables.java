package dev.mtt.processor.schema;

import dev.mtt.processor.Resources;
import dev.mtt.processor.config.Block;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Located;
import dev.mtt.processor.diagnostic.Problems;
import dev.mtt.runtime.TableSchema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables that each source of a job emits: those of its schema blocks, or else those it selects from the schema files. */
public final class SourceTables {
    private final Resources resources;
    private final List<String> schemas;
    private final Map<String, String> variables;
    private final Problems problems;
    private @Nullable SchemaFiles files;

    /** The {@code variables} fill the placeholders of migrations. */
    public SourceTables(Resources resources, List<String> schemas, Map<String, String> variables, Problems problems) {
        this.resources = resources;
        this.schemas = schemas;
        this.variables = variables;
        this.problems = problems;
    }

    /** The source's tables, less those with a problem, which is reported. */
    public List<Located<TableSchema>> of(Block source) {
        Problems inBlocks = new Problems();
        List<Located<TableSchema>> declared = SchemaBlocks.read(source, inBlocks);
        inBlocks.list().forEach(problems::add);
        return declared.isEmpty() && !inBlocks.hasErrors()
                ? problems.attempt(() -> selected(source)).orElse(List.of())
                : declared;
    }

    private List<Located<TableSchema>> selected(Block source) {
        TableSelection selection = new TableSelection(source);
        if (selection.requests().isEmpty()) {
            throw noSchema(
                    source,
                    "Give it a schema { fields { ... } } block. A database source can instead name tables with table_path, table_list or query, and take them from @TransformJob(schemas = ...).");
        }
        if (schemas.isEmpty()) {
            throw noSchema(
                    source,
                    "List a DDL file, a folder of migrations or a snapshot written by mtt schema in @TransformJob(schemas = ...), or give it a schema { fields { ... } } block.");
        }
        if (files == null) {
            files = new SchemaFiles(resources, schemas, variables, problems, source.position());
        }
        return new DatabaseSource(source, selection, files, problems).tables();
    }

    private static JobException noSchema(Block source, String remedy) {
        return new JobException(
                "NoSchema", source.position(), "The source " + source.plugin() + " has no schema. " + remedy);
    }
}
