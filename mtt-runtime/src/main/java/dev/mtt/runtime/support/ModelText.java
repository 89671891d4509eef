package dev.mtt.runtime.support;

import static dev.mtt.runtime.support.Wire.INTEGER;
import static dev.mtt.runtime.support.Wire.TEXT;
import static dev.mtt.runtime.support.Wire.listOf;
import static dev.mtt.runtime.support.Wire.mapOf;

import dev.mtt.annotations.NewColumns;
import dev.mtt.runtime.Column;
import dev.mtt.runtime.ConstraintKey;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.TablePath;
import dev.mtt.runtime.TableSchema;
import dev.mtt.runtime.routing.ColumnPatterns;
import dev.mtt.runtime.routing.Move;
import dev.mtt.runtime.routing.NameRule;
import dev.mtt.runtime.routing.PathRule;
import dev.mtt.runtime.routing.Stage;
import dev.mtt.runtime.support.Wire.Shape;
import java.util.regex.Pattern;

/** The layout of a {@link JobModel} on the {@link Wire}. */
public final class ModelText {
    private static final Shape<Pattern> PATTERN =
            p -> Pattern.compile(p.text(Pattern::pattern), p.count(Pattern::flags));

    private static final Shape<TablePath> PATH = p -> new TablePath(
            p.optional(TablePath::database, TEXT), p.optional(TablePath::schema, TEXT), p.text(TablePath::table));

    private static final Shape<Column> COLUMN = p -> new Column(
            p.text(Column::name),
            p.part(Column::type, ModelText::type),
            p.flag(Column::nullable),
            p.number(Column::length),
            p.optional(Column::scale, INTEGER),
            p.optional(Column::defaultValue, TEXT),
            p.optional(Column::comment, TEXT),
            p.optional(Column::sourceType, TEXT),
            p.optional(Column::sinkType, TEXT));

    private static final Shape<ConstraintKey> KEY = p -> new ConstraintKey(
            p.text(ConstraintKey::name),
            p.choice(ConstraintKey::kind, ConstraintKey.Kind.values()),
            p.list(
                    ConstraintKey::parts,
                    k -> new ConstraintKey.Part(
                            k.text(ConstraintKey.Part::column), k.flag(ConstraintKey.Part::descending))));

    private static final Shape<TableSchema> SCHEMA = p -> new TableSchema(
            p.part(TableSchema::tablePath, PATH),
            p.list(TableSchema::columns, COLUMN),
            p.list(TableSchema::primaryKey, TEXT),
            p.list(TableSchema::constraintKeys, KEY),
            p.list(TableSchema::partitionKeys, TEXT),
            p.optional(TableSchema::comment, TEXT));

    private static final Shape<NameRule> NAME_RULE = p -> new NameRule(
            p.part(NameRule::specific, mapOf(TEXT, TEXT)),
            p.list(
                    NameRule::replacements,
                    r -> new NameRule.Replacement(
                            r.part(NameRule.Replacement::from, PATTERN), r.text(NameRule.Replacement::to))),
            p.choice(NameRule::letterCase, NameRule.LetterCase.values()),
            p.text(NameRule::prefix),
            p.text(NameRule::suffix));

    private static final Shape<PathRule.Filter> FILTER = p -> new PathRule.Filter(
            p.optional(PathRule.Filter::database, PATTERN),
            p.optional(PathRule.Filter::schema, PATTERN),
            p.optional(PathRule.Filter::table, PATTERN),
            p.flag(PathRule.Filter::keepsMatching));

    private static final Shape<PathRule> PATH_RULE = p -> p.as(PathRule.Filter.class, FILTER)
            .or(() -> p.as(PathRule.Rename.class, r -> new PathRule.Rename(r.part(PathRule.Rename::name, NAME_RULE))))
            .or(() -> p.as(PathRule.Merge.class, r -> new PathRule.Merge(r.part(PathRule.Merge::target, PATH))))
            .or(() -> p.as(PathRule.ErrorTable.class, r -> new PathRule.ErrorTable(r.text(PathRule.ErrorTable::name))))
            .orElseThrow();

    private static final Shape<Move.Match> MATCH = p ->
            new Move.Match(p.count(Move.Match::hop), p.count(Move.Match::stage), p.list(Move.Match::rules, INTEGER));

    private static final Shape<Move.Follow> FOLLOW = p -> new Move.Follow(
            p.count(Move.Follow::hop), p.part(Move.Follow::rule, PATH_RULE), p.flag(Move.Follow::dropped));

    private static final Shape<Move> MOVE = p -> p.as(Move.Match.class, MATCH)
            .or(() -> p.as(Move.Follow.class, FOLLOW))
            .orElseThrow();

    private static final Shape<Stage> STAGE = p -> new Stage(
            p.text(Stage::plugin),
            p.count(Stage::line),
            p.optional(Stage::regex, PATTERN),
            p.part(Stage::entries, mapOf(TEXT, listOf(INTEGER))),
            p.part(Stage::pathRules, mapOf(INTEGER, PATH_RULE)));

    private static final Shape<JobModel.Exit> EXIT = p -> new JobModel.Exit(
            p.count(JobModel.Exit::hop),
            p.part(JobModel.Exit::schema, SCHEMA),
            p.list(JobModel.Exit::origins, INTEGER),
            p.optional(JobModel.Exit::newColumnNames, listOf(NAME_RULE)),
            p.flag(JobModel.Exit::isErrorRows));

    private static final Shape<JobModel.Unreadable> UNREADABLE = p -> new JobModel.Unreadable(
            p.choice(JobModel.Unreadable::action, JobModel.Action.values()), p.count(JobModel.Unreadable::hop));

    private static final Shape<JobModel.Table> TABLE = p -> new JobModel.Table(
            p.part(JobModel.Table::schema, SCHEMA),
            p.count(JobModel.Table::plan),
            p.list(JobModel.Table::paths, PATH),
            p.list(JobModel.Table::moves, MOVE),
            p.list(JobModel.Table::exits, EXIT),
            p.list(JobModel.Table::computedWith, INTEGER),
            p.list(JobModel.Table::passingNames, TEXT),
            p.flag(JobModel.Table::emitsSeveralRows),
            p.flag(JobModel.Table::splitsUpdates),
            p.part(JobModel.Table::unreadable, UNREADABLE));

    private static final Shape<ColumnPatterns> PATTERNS =
            p -> new ColumnPatterns(p.list(ColumnPatterns::patterns, TEXT));

    private static final Shape<JobModel> JOB = p -> new JobModel(
            p.text(JobModel::jobFile),
            p.list(
                    JobModel::files,
                    f -> new Fingerprint(
                            f.text(Fingerprint::name), f.flag(Fingerprint::isFolder), f.number(Fingerprint::checksum))),
            p.choice(JobModel::newColumns, NewColumns.values()),
            p.part(JobModel::sensitive, PATTERNS),
            p.part(JobModel::released, PATTERNS),
            p.list(JobModel::stages, STAGE),
            p.list(JobModel::ways, listOf(listOf(INTEGER))),
            p.list(JobModel::tables, TABLE),
            p.list(JobModel::outputs, SCHEMA));

    private ModelText() {}

    public static String write(JobModel model) {
        return Wire.write(model, JOB);
    }

    public static JobModel read(String text) {
        return Wire.read(text, JOB);
    }

    private static DataType type(Wire.Parts<DataType> p) {
        return p.as(DataType.Simple.class, t -> t.choice(simple -> simple, DataType.Simple.values()))
                .or(() -> p.as(
                        DataType.Decimal.class,
                        t -> new DataType.Decimal(
                                t.count(DataType.Decimal::precision), t.count(DataType.Decimal::scale))))
                .or(() -> p.as(
                        DataType.ArrayOf.class,
                        t -> new DataType.ArrayOf(t.part(DataType.ArrayOf::element, ModelText::type))))
                .or(() -> p.as(
                        DataType.MapOf.class,
                        t -> new DataType.MapOf(
                                t.part(DataType.MapOf::key, ModelText::type),
                                t.part(DataType.MapOf::value, ModelText::type))))
                .or(() -> p.as(
                        DataType.RowOf.class,
                        t -> new DataType.RowOf(t.list(DataType.RowOf::members, ModelText::member))))
                .orElseThrow();
    }

    private static DataType.Member member(Wire.Parts<DataType.Member> p) {
        return new DataType.Member(p.text(DataType.Member::name), p.part(DataType.Member::type, ModelText::type));
    }
}
