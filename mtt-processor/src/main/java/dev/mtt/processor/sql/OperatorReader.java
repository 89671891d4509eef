package dev.mtt.processor.sql;

import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.ir.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;

/** Turns the parser's infix and postfix operators into terms. A long chain becomes one flat term. */
final class OperatorReader {
    private static final Set<String> AND = Set.of("AND", "&&");
    private static final Set<String> OR = Set.of("OR");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "||");
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=");

    private final MaskedQuery query;
    private final TermReader terms;

    OperatorReader(MaskedQuery query, TermReader terms) {
        this.query = query;
        this.terms = terms;
    }

    /** Operands with an operator between each two. */
    private record Chain(List<Term> operands, List<String> operators) {
        List<Object> pieces() {
            List<Object> pieces = new ArrayList<>(operands.subList(0, 1));
            for (int i = 0; i < operators.size(); i++) {
                Collections.addAll(pieces, " " + operators.get(i) + " ", operands.get(i + 1));
            }
            return pieces;
        }

        Term arithmetic(int from, int to) {
            Chain part = new Chain(operands.subList(from, to + 1), operators.subList(from, to));
            return from == to
                    ? operands.get(from)
                    : new Term(
                            columns -> Operators.chain(Term.on(columns, part.operands), part.operators), part.pieces());
        }
    }

    Term binary(BinaryExpression node) {
        String operator = node.getStringExpression();
        if (node instanceof LikeExpression like) {
            return like(like);
        }
        if (AND.contains(operator) || OR.contains(operator)) {
            boolean isAnd = AND.contains(operator);
            Chain chain = chain(node, isAnd ? AND : OR);
            return new Term(
                    columns -> Conditions.logical(isAnd ? "AND" : "OR", Term.on(columns, chain.operands())),
                    chain.pieces());
        }
        if (ARITHMETIC.contains(operator)) {
            return concatenation(chain(node, ARITHMETIC));
        }
        if (!COMPARISONS.contains(operator)) {
            throw query.notUnderstood();
        }
        Term left = terms.read(node.getLeftExpression());
        Term right = terms.read(node.getRightExpression());
        return new Term(
                columns -> operator.equals("<>") || operator.equals("!=")
                        ? Conditions.differ(left.on(columns), right.on(columns))
                        : Conditions.compare(operator, left.on(columns), right.on(columns)),
                left,
                " " + operator + " ",
                right);
    }

    /** Walks down the left side in a loop, since the parser nests a chain as deep as it is long. */
    private Chain chain(BinaryExpression root, Set<String> family) {
        Deque<BinaryExpression> links = new ArrayDeque<>();
        Expression first = root;
        while (first instanceof BinaryExpression link
                && family.contains(Objects.toString(link.getStringExpression()))) {
            links.push(link);
            first = link.getLeftExpression();
        }
        List<Term> operands = new ArrayList<>(List.of(terms.read(first)));
        for (BinaryExpression link : links) {
            operands.add(terms.read(link.getRightExpression()));
        }
        return new Chain(
                operands,
                links.stream().map(BinaryExpression::getStringExpression).toList());
    }

    /** In SeaTunnel's older parser {@code ||} binds less tightly than {@code +}, so the chain is cut there. */
    private static Term concatenation(Chain chain) {
        List<Term> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= chain.operators().size(); i++) {
            if (i == chain.operators().size() || chain.operators().get(i).equals("||")) {
                parts.add(chain.arithmetic(start, i));
                start = i + 1;
            }
        }
        return parts.size() == 1
                ? parts.get(0)
                : new Term(
                        columns -> Functions.callBuiltIn("CONCAT", Term.on(columns, parts)),
                        Term.joined(parts, " || "));
    }

    private Term like(LikeExpression like) {
        String keyword = like.getLikeKeyWord().name();
        Term value = terms.read(like.getLeftExpression());
        List<Term> pattern = terms.readAll(Stream.of(like.getRightExpression(), like.getEscape())
                .filter(Objects::nonNull)
                .toList());
        if (pattern.size() > 1 && Matching.isRegex(keyword)) {
            throw new JobException("SqlSyntax", pattern.get(1).position(), keyword + " takes no ESCAPE.");
        }
        return new Term(
                columns -> Conditions.negatedIf(
                        like.isNot(), Matching.like(keyword, value.on(columns), Term.on(columns, pattern))),
                value,
                infix(like.isNot(), keyword),
                Term.joined(pattern, " ESCAPE "));
    }

    /** The term of an IS, IN or BETWEEN, or nothing for any other node. */
    Optional<Term> predicate(Expression node) {
        if (node instanceof IsNullExpression test) {
            Term value = terms.read(test.getLeftExpression());
            boolean negated = test.isNot() || test.isUseNotNull();
            return Optional.of(new Term(
                    columns -> Conditions.negatedIf(
                            negated, new Expr.IsNull(value.on(columns).expr())),
                    value,
                    negated ? " IS NOT NULL" : " IS NULL"));
        }
        if (node instanceof IsBooleanExpression test) {
            return Optional.of(truth(test));
        }
        if (node instanceof Between between) {
            return Optional.of(between(between));
        }
        return node instanceof InExpression in ? Optional.of(in(in)) : Optional.empty();
    }

    private Term truth(IsBooleanExpression test) {
        Term value = terms.read(test.getLeftExpression());
        String keywords = (test.isNot() ? "IS NOT " : "IS ") + (test.isTrue() ? "TRUE" : "FALSE");
        return new Term(
                columns -> Conditions.negatedIf(
                        test.isNot(),
                        Conditions.isTrue(
                                Conditions.negatedIf(!test.isTrue(), Conditions.of(value.on(columns), keywords)))),
                value,
                " " + keywords);
    }

    private Term between(Between between) {
        Term value = terms.read(between.getLeftExpression());
        Term low = terms.read(between.getBetweenExpressionStart());
        Term high = terms.read(between.getBetweenExpressionEnd());
        return new Term(
                columns -> Conditions.negatedIf(
                        between.isNot(), Conditions.between(value.on(columns), low.on(columns), high.on(columns))),
                value,
                infix(between.isNot(), "BETWEEN"),
                low,
                " AND ",
                high);
    }

    private Term in(InExpression in) {
        Term value = terms.read(in.getLeftExpression());
        if (!(in.getRightExpression() instanceof ParenthesedExpressionList<?> list) || list.isEmpty()) {
            throw new JobException(
                    "SqlSyntax", value.position(), "IN takes a list of values in parentheses, such as IN (1, 2).");
        }
        List<Term> items =
                terms.readAll(list.stream().map(Expression.class::cast).toList());
        return new Term(
                columns -> Conditions.negatedIf(in.isNot(), Matching.in(value.on(columns), Term.on(columns, items))),
                value,
                infix(in.isNot(), "IN") + "(",
                Term.joined(items, ", "),
                ")");
    }

    private static String infix(boolean negated, String keyword) {
        return (negated ? " NOT " : " ") + keyword + " ";
    }
}
