package dev.mtt.processor.sql;

import dev.mtt.processor.config.Option;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.diagnostic.Position;
import dev.mtt.processor.diagnostic.Wording;
import java.util.List;
import java.util.Objects;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.LateralView;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/**
 * A parsed query.
 *
 * @param from the name after FROM, which selects nothing
 */
record Query(
        List<Item> items,
        String from,
        List<View> views,
        @Nullable Term where) {
    /** One item of the select list. A star has no term. */
    record Item(@Nullable Term term, String name, Position position) {}

    /** One LATERAL VIEW. */
    record View(Term array, boolean outer, String name) {}

    static Query parse(Option option, Functions functions) {
        MaskedQuery masked = new MaskedQuery(Token.scan(option));
        PlainSelect select = masked.parse();
        TermReader terms = new TermReader(masked, functions);
        List<Item> items = select.getSelectItems().stream()
                .map(item -> item(item, masked, terms))
                .toList();
        String from = from(select, masked);
        List<View> views = Objects.requireNonNullElse(select.getLateralViews(), List.<LateralView>of()).stream()
                .map(view -> view(view, masked, terms))
                .toList();
        Term where = select.getWhere() == null ? null : terms.read(select.getWhere());
        masked.checkAllRead();
        return new Query(items, from, views, where);
    }

    private static Item item(SelectItem<?> item, MaskedQuery masked, TermReader terms) {
        if (item.getExpression() instanceof Column column && item.getAlias() == null) {
            Token token = masked.read(column);
            if (token.text().endsWith("*")) {
                return new Item(null, "*", token.position());
            }
        }
        Term term = terms.read(item.getExpression());
        if (item.getAlias() != null) {
            return new Item(term, alias(item.getAlias(), masked), term.position());
        }
        String name = term.token()
                .filter(token -> token.kind() == Token.Kind.NAME)
                .map(token -> token.parts().get(token.parts().size() - 1))
                .orElseGet(term::text);
        return new Item(term, name, term.position());
    }

    private static String alias(Alias alias, MaskedQuery masked) {
        Token name = masked.read(alias.getName());
        if (name.kind() != Token.Kind.STRING && !isPlainName(name)) {
            throw name.unexpected();
        }
        return Token.unquoted(name.text());
    }

    private static boolean isPlainName(Token name) {
        return name.kind() == Token.Kind.NAME
                && name.parts().size() == 1
                && !name.text().endsWith("*");
    }

    private static String from(PlainSelect select, MaskedQuery masked) {
        if (select.getFromItem() == null) {
            throw new JobException("SqlSyntax", masked.start(), "The query needs a FROM, such as FROM dual.");
        }
        if (!(select.getFromItem() instanceof Table table)) {
            throw masked.notUnderstood();
        }
        Token name = masked.read(table.getName());
        if (!isPlainName(name)) {
            throw name.error(
                    "SqlUnsupported",
                    "FROM takes one plain name, such as dual. It selects nothing: table_match_regex and table_path choose the tables.");
        }
        if (table.getAlias() != null) {
            Token alias = masked.read(table.getAlias().getName());
            throw alias.error(
                    "SqlUnsupported",
                    "Sql does not support a table alias. Remove " + Wording.quoted(alias.text()) + ".");
        }
        if (select.getJoins() != null && !select.getJoins().isEmpty()) {
            throw MaskedQuery.unsupported(name, "JOIN");
        }
        return Token.unquoted(name.text());
    }

    private static View view(LateralView view, MaskedQuery masked, TermReader terms) {
        Token generator = masked.read(view.getGeneratorFunction().getName());
        List<Term> arguments = terms.readAll(view.getGeneratorFunction().getParameters());
        if (!generator.is("EXPLODE") || arguments.size() != 1) {
            throw generator.error("SqlUnsupported", "LATERAL VIEW takes only EXPLODE, of one array.");
        }
        if (view.getColumnAlias().getAliasColumns() != null) {
            throw generator.error("SqlUnsupported", "EXPLODE gives one column, so its AS takes one name.");
        }
        if (view.getTableAlias() != null) {
            alias(view.getTableAlias(), masked);
        }
        return new View(arguments.get(0), view.isUsingOuter(), alias(view.getColumnAlias(), masked));
    }
}
