package dev.mtt.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.RowKind;
import dev.mtt.runtime.TableSchema;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one table's CSV file. Its columns are put in the declared order, and new ones follow as text. */
final class CsvInput {
    private static final int KIND = -1;
    private static final int UNNAMED = -2;

    private final Intake intake;
    private final TableSchema declared;
    private final Origin origin;
    private final ReadOptions options;
    private final List<Column> columns;
    private final List<String> header = new ArrayList<>();
    /** For each field, the position of its column, or one of the two marks above. */
    private int[] targets = {};

    private long firstEmptyLine;

    CsvInput(Intake intake, TableSchema declared, Origin origin, ReadOptions options) {
        this.intake = intake;
        this.declared = declared;
        this.origin = origin;
        this.options = options;
        this.columns = new ArrayList<>(declared.columns());
    }

    void read(BufferedReader text) throws IOException {
        CsvDialect dialect = CsvDialect.of(text, declared.columnNames());
        CsvFields fields = new CsvFields(dialect.spaced(), options.trim());
        try (CsvReader<CsvFields> reader = CsvFields.reader(dialect.separator())
                .trimWhitespacesAroundQuotes(dialect.spaced() || options.trim())
                .build(fields, text)) {
            reader.skipLines(dialect.linesAboveHeader());
            Iterator<CsvFields> records = reader.iterator();
            if (!records.hasNext()) {
                throw new SyncException(origin.at(Origin.NO_LINE) + "The file is empty: it has not even a header.");
            }
            matchHeader(records.next());
            if (dialect.linesAboveHeader() > 0) {
                intake.note(origin.at(fields.line()) + "This is the header. The lines above it were left out.");
            }
            fields.forgetPadding();
            readRecords(records, intake.open(declared.withColumns(columns), origin, fields.line()));
        } catch (CsvParseException e) {
            // Past a broken quote, nobody can tell where the next record starts.
            String reason = e.getCause() instanceof BadRecord tooLarge
                    ? tooLarge.getMessage()
                    : "The quotes of this record are broken. " + e.getMessage();
            throw new SyncException(origin.at(fields.line()) + reason, e);
        }
        if (firstEmptyLine > 0 && fields.isAllQuoted()) {
            intake.note(origin.at(firstEmptyLine) + "The file quotes every field, so \"\" may stand for null."
                    + " It was read as the empty string; --empty-as-null reads it as null.");
        }
        if (fields.firstPaddedLine() > 0) {
            intake.note(origin.at(fields.firstPaddedLine())
                    + "A value has spaces around it. In text they were kept, here and below; --trim strips them.");
        }
    }

    private void matchHeader(CsvFields fields) {
        Names names = new Names(declared.columnNames());
        Set<String> seen = new HashSet<>();
        targets = new int[fields.size()];
        for (int i = 0; i < targets.length; i++) {
            String written = Objects.requireNonNullElse(fields.get(i), "");
            int index = names.indexOf(written);
            String name =
                    index == Names.ABSENT ? written.strip() : columns.get(index).name();
            if (index != Names.ABSENT) {
                targets[i] = index;
            } else if (name.isEmpty()) {
                targets[i] = UNNAMED;
            } else if (name.equalsIgnoreCase(Kinds.COLUMN)) {
                targets[i] = KIND;
            } else {
                targets[i] = columns.size();
                columns.add(Column.of(name, DataType.Simple.STRING));
            }
            if (targets[i] != UNNAMED && !seen.add(name)) {
                throw new SyncException(
                        origin.at(fields.line()) + "The header names " + Texts.quoted(name) + " twice.");
            }
            header.add(name);
        }
        List<String> missing = declared.columnNames().stream()
                .filter(name -> !seen.contains(name))
                .toList();
        if (!missing.isEmpty()) {
            throw new SyncException(origin.at(fields.line()) + "The header is missing the column"
                    + (missing.size() > 1 ? "s " : " ") + Texts.listed(missing) + " of table " + declared.path()
                    + ". It has " + Texts.listed(header) + ".");
        }
    }

    private void readRecords(Iterator<CsvFields> records, Intake.Feed feed) {
        ValueParser[] parsers =
                columns.stream().map(c -> ValueParser.of(c.type(), options)).toArray(ValueParser[]::new);
        boolean noted = false;
        while (records.hasNext()) {
            CsvFields fields = records.next();
            if (fields.isBlank()) {
                if (!noted && fields.size() > 0 == targets.length > 1) {
                    noted = true;
                    intake.note(
                            origin.at(fields.line())
                                    + "Empty rows were left out, here and below. In a row of nulls, write \\N for one of them.");
                }
            } else if (feed.isDropped()) {
                feed.drop();
            } else {
                try {
                    readRecord(fields, parsers, feed);
                } catch (BadRecord fault) {
                    feed.reject(fields.toCsv(), fault, fields.line());
                }
            }
        }
    }

    private void readRecord(CsvFields fields, ValueParser[] parsers, Intake.Feed feed) {
        if (fields.size() != targets.length) {
            throw new BadRecord(
                            "The header has " + targets.length + " fields, but this record has " + fields.size() + ".")
                    .quoting("It starts with " + Texts.quoted(Objects.requireNonNullElse(fields.get(0), "")) + ".");
        }
        @Nullable Object[] values = new Object[parsers.length];
        RowKind kind = RowKind.INSERT;
        for (int i = 0; i < targets.length; i++) {
            String text = fields.get(i);
            int target = targets[i];
            if (text == null || (text.isEmpty() && options.emptyAsNull())) {
                continue;
            }
            if (text.isEmpty()
                    && firstEmptyLine == 0
                    && target >= 0
                    && columns.get(target).type() == DataType.Simple.STRING) {
                firstEmptyLine = fields.line();
            }
            if (target >= 0) {
                try {
                    values[target] = parsers[target].parse(text);
                } catch (BadRecord fault) {
                    throw fault.in(header.get(i));
                }
            } else if (target == KIND) {
                kind = Kinds.parse(text);
            } else if (!text.isBlank()) {
                throw BadRecord.value(text, "stands in field " + (i + 1) + ", which has no name in the header.");
            }
        }
        feed.add(kind, values, Map.of(), fields.line());
    }
}
