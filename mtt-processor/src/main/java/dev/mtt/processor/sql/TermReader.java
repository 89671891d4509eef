package dev.mtt.processor.sql;

import dev.mtt.processor.diagnostic.Limits;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Exprs;
import dev.mtt.runtime.DataType;
import dev.mtt.runtime.function.DateField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Turns the parser's expressions into terms, and refuses every node that it does not know. */
final class TermReader {
    private final MaskedQuery query;
    private final Functions functions;
    private final OperatorReader operators;
    private int depth;

    TermReader(MaskedQuery query, Functions functions) {
        this.query = query;
        this.functions = functions;
        this.operators = new OperatorReader(query, this);
    }

    Term read(Expression node) {
        if (node instanceof Column || node instanceof LongValue || node instanceof StringValue) {
            return leaf(query.read(node));
        }
        if (node instanceof Function call && MaskedQuery.WRAPPER.equals(call.getName())) {
            if (call.getParameters().size() != 1) {
                throw query.notUnderstood();
            }
            return read(call.getParameters().get(0));
        }
        if (node instanceof BinaryExpression binary) {
            return operators.binary(binary);
        }
        Optional<Term> predicate = operators.predicate(node);
        if (predicate.isPresent()) {
            return predicate.get();
        }
        enter();
        Term term = nested(node);
        depth--;
        return term;
    }

    List<Term> readAll(@Nullable List<? extends Expression> nodes) {
        List<Term> terms = new ArrayList<>();
        for (Expression node : nodes == null ? List.<Expression>of() : nodes) {
            terms.add(read(node));
        }
        return terms;
    }

    private void enter() {
        if (++depth > Limits.NESTING) {
            throw MaskedQuery.tooDeep(query.start());
        }
    }

    private Term nested(Expression node) {
        if (node instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            Term inner = read(list.get(0));
            return new Term(columns -> inner.on(columns).expr(), "(", inner, ")");
        }
        if (node instanceof SignedExpression signed) {
            Term value = read(signed.getExpression());
            return new Term(columns -> Operators.signed(signed.getSign(), value.on(columns)), signed.getSign(), value);
        }
        if (node instanceof NotExpression not) {
            Term value = read(not.getExpression());
            return new Term(columns -> Exprs.not(Conditions.of(value.on(columns), "NOT")), "NOT ", value);
        }
        if (node instanceof Function call) {
            return call(call);
        }
        if (node instanceof CaseExpression choice) {
            return choice(choice);
        }
        if (node instanceof CastExpression cast) {
            return cast(cast);
        }
        if (node instanceof TrimFunction trim) {
            return trim(trim);
        }
        if (node instanceof ExtractExpression extract) {
            Token name = query.read(extract.getName());
            DateField field = Dates.field(name);
            Term value = read(extract.getExpression());
            return new Term(columns -> Dates.extract(field, value.on(columns)), "EXTRACT(", name, " FROM ", value, ")");
        }
        if (node instanceof TimezoneExpression zoned) {
            return zoned(zoned);
        }
        throw query.notUnderstood();
    }

    private static Term leaf(Token token) {
        if (token.text().endsWith("*")) {
            throw token.error("SqlSyntax", "A * can only stand by itself in the select list.");
        }
        if (token.is("NULL")) {
            return new Term(
                    columns -> Exprs.nullOf(DataType.Simple.NULL), new Token(token.kind(), "NULL", token.position()));
        }
        if (token.kind() == Token.Kind.NAME) {
            return new Term(columns -> columns.value(token), token);
        }
        Expr value = switch (token.kind()) {
            case NUMBER -> Literals.number(token);
            case STRING -> Literals.string(token);
            default -> Literals.typed(token);
        };
        return new Term(columns -> value, token);
    }

    private Term call(Function call) {
        Token name = query.read(call.getName());
        functions.refuseAggregate(name);
        List<Term> arguments = readAll(call.getParameters());
        return new Term(
                columns -> functions.call(name, Term.on(columns, arguments), columns),
                name,
                "(",
                Term.joined(arguments, ", "),
                ")");
    }

    private Term choice(CaseExpression choice) {
        Term subject = choice.getSwitchExpression() == null ? null : read(choice.getSwitchExpression());
        List<Term> arguments = new ArrayList<>();
        List<Object> pieces = new ArrayList<>(subject == null ? List.of() : List.of(subject, " "));
        for (WhenClause clause : choice.getWhenClauses()) {
            Term when = read(clause.getWhenExpression());
            Term then = read(clause.getThenExpression());
            Collections.addAll(arguments, when, then);
            Collections.addAll(pieces, "WHEN ", when, " THEN ", then, " ");
        }
        if (choice.getElseExpression() != null) {
            Term otherwise = read(choice.getElseExpression());
            arguments.add(otherwise);
            Collections.addAll(pieces, "ELSE ", otherwise, " ");
        }
        return new Term(
                columns -> subject == null
                        ? Branching.searched("CASE", Term.on(columns, arguments))
                        : Branching.simple(subject.on(columns), Term.on(columns, arguments)),
                "CASE ",
                pieces,
                "END");
    }

    private Term cast(CastExpression cast) {
        Term value = read(cast.getLeftExpression());
        Token name = query.read(cast.getColDataType().getDataType());
        List<Token> sizes =
                Objects.requireNonNullElse(cast.getColDataType().getArgumentsStringList(), List.<String>of()).stream()
                        .map(query::read)
                        .toList();
        DataType type = Conversions.target(name, sizes);
        List<Object> target = sizes.isEmpty() ? List.of(name) : List.of(name, " (", Term.joined(sizes, ", "), ")");
        boolean lenient = "TRY_CAST".equalsIgnoreCase(cast.keyword);
        return new Term(
                columns -> lenient
                        ? Conversions.tryCast(value.on(columns), type)
                        : Conversions.cast(value.on(columns), type),
                cast.keyword == null
                        ? List.of(value, "::", target)
                        : List.of(cast.keyword, "(", value, " AS ", target, ")"));
    }

    private Term trim(TrimFunction trim) {
        List<Term> written = readAll(Stream.of(trim.getExpression(), trim.getFromExpression())
                .filter(Objects::nonNull)
                .toList());
        if (written.isEmpty()) {
            throw query.notUnderstood();
        }
        boolean from = trim.isUsingFromKeyword();
        List<Term> arguments = from && written.size() == 2 ? List.of(written.get(1), written.get(0)) : written;
        String ends = trim.getTrimSpecification() == null ? "" : trim.getTrimSpecification() + " ";
        String function = ends.equals("LEADING ") ? "LTRIM" : ends.equals("TRAILING ") ? "RTRIM" : "TRIM";
        return new Term(
                columns -> Functions.callBuiltIn(function, Term.on(columns, arguments)),
                "Trim( " + ends + (from && written.size() == 1 ? "FROM " : ""),
                Term.joined(written, from ? " FROM " : ", "),
                " )");
    }

    private Term zoned(TimezoneExpression zoned) {
        int outer = depth;
        Term result = read(zoned.getLeftExpression());
        for (Term zone : readAll(zoned.getTimezoneExpressions())) {
            Term value = result;
            result = new Term(
                    columns -> Dates.atTimeZone(value.on(columns), zone.on(columns)), value, " AT TIME ZONE ", zone);
            enter();
        }
        depth = outer;
        return result;
    }
}
