package dev.mtt.benchmarks.core;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Random SQL over some columns, kept to what SeaTunnel 2.3.10 gets right. */
final class RandomSql {
    private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}");

    /** The ways to make each type, or a condition. A type in braces stands for any expression of it. */
    private static final Map<String, List<String>> FORMS = new TreeMap<>(Map.of(
            "int", forms("""
                    {int} + {int}; {int} - {int}; {int} * 3; ({int}) / 7; ({int}) % 5; -({int}); abs({int}); mod({int}, 7);
                    round({int}); sign(coalesce({double}, 0.0)); cast({bigint} as int); cast(cast({int} as string) as int);
                    year({date}); month({timestamp}); day_of_week({date}); day_of_year({timestamp}); quarter({date});
                    hour({timestamp}); extract(minute from {timestamp}); locate('a', {string}); instr({string}, 'b');
                    case when {condition} then {int} else {int} end; case {int} when 1 then {int} when {int} then 0 end;
                    coalesce({int}, {int}); ifnull({int}, -1); nullif({int}, {int})"""),
            "bigint", forms("""
                    {bigint} + {int}; {int} - ({bigint}); ({bigint}) / 3; ({bigint}) % 1000; abs({bigint}); cast({int} as bigint);
                    length({string}); octet_length({string}); datediff({date}, {date}); datediff({timestamp}, {timestamp}, 'HOUR');
                    case when {condition} then {int} else {bigint} end; coalesce({bigint}, {bigint})"""),
            "double", forms("""
                    {double} + {int}; {double} - {double}; {double} * {double}; ({bigint}) / 4.0; ({double}) % 2.5; abs({double});
                    round({double}, 1); round({double}); trunc({double}, 2); mod({double}, 0.7); sqrt(abs({double})); sin({double});
                    power({int}, 2); cast({int} as double); cast({decimal} as double); cast({float} as double); {float} + 0.5;
                    case when {condition} then {double} else {float} end; coalesce({double}, 1.5)"""),
            "float", forms("abs({float}); cast({int} as float); case when {condition} then {float} else {int} end"),
            "decimal", forms("abs({decimal}); cast({int} as decimal(12,2)); coalesce({decimal}, {decimal})"),
            "string", forms("""
                    upper({string}); lower({string}); {string} || {string}; ({string} || {int} + 1); concat({string}, {double}, {date});
                    concat_ws('-', {string}, {int}); left({string}, 2); right({string}, 3); substring({string}, 2, 2);
                    lpad({string}, 6, '*'); ltrim({string}); rtrim({string}, 'a'); replace({string}, 'a', 'xy'); repeat({string}, 2);
                    regexp_replace({string}, '[a-c]+', '<$0>'); regexp_substr({string}, '[0-9]+'); translate({string}, 'ab', 'AB');
                    cast({double} as string); cast({timestamp} as varchar); cast({decimal} as string); to_char({bigint});
                    formatdatetime({timestamp}, 'yyyy/MM/dd HH:mm'); dayname({date}); coalesce({string}, {string}); nullif({string}, '');
                    case when {condition} then {string} when {condition} then 'second' end; case {string} when 'a' then 'A' else {string} end"""),
            "date", forms("""
                    cast({timestamp} as date); dateadd({date}, {int}); dateadd({date}, 13, 'MONTH'); coalesce({date}, {date});
                    to_date(formatdatetime({date}, 'yyyyMMdd'), 'yyyyMMdd')"""),
            "timestamp", forms("""
                    cast({date} as timestamp); dateadd({timestamp}, {int}, 'MINUTE'); date_trunc({timestamp}, 'HOUR');
                    case when {condition} then {timestamp} else {timestamp} end"""),
            "condition", forms("""
                    {condition} and {condition}; {condition} or {condition}; ({condition} or {condition}); {int} = {bigint}; {int} <> {int};
                    {bigint} < {double}; {float} >= {int}; {decimal} > {int}; {decimal} <= {double}; {string} = {string}; {string} != {string};
                    {string} < {string}; {date} >= {date}; {timestamp} < {timestamp}; {string} is null; {int} is not null;
                    {int} in (1, {int}, 3); {bigint} not in (0, 1, 2, 3, 5, 8, -1); {double} in (0, 1, 2.5, -1.5, 3);
                    {string} in ('a', 'b', '', 'abc', '雪'); {string} like 'a%'; {string} not like '%b%'; {string} like '_b%';
                    regexp_like({string}, '[0-9]')""")));

    private static final Map<String, List<String>> CONSTANTS = Map.of(
            "int", forms("0; 1; 2; 12"),
            "bigint", forms("cast(3 as bigint)"),
            "double", forms("0.5; 2.0; 1e2"),
            "float", forms("cast('0.1' as float)"),
            "decimal", forms("cast('1.25' as decimal(12,2))"),
            "string", forms("'a'; ''; 'abc'; ' 雪 1'"),
            "date", forms("to_date('2024-02-29', 'yyyy-MM-dd')"),
            "timestamp", forms("to_date('2023-12-31 23:59:59', 'yyyy-MM-dd HH:mm:ss')"));

    static final List<String> TYPES = CONSTANTS.keySet().stream().sorted().toList();

    private final Random random;
    private final Map<String, List<String>> columnsByType;

    RandomSql(Random random, Map<String, List<String>> columnsByType) {
        this.random = random;
        this.columnsByType = columnsByType;
    }

    private static List<String> forms(String list) {
        return List.of(list.split(";\\s+"));
    }

    String expression(String type, int depth) {
        if (!type.equals("condition") && (depth <= 0 || random.nextInt(5) == 0)) {
            List<String> columns = columnsByType.getOrDefault(type, List.of());
            return pick(random, columns.isEmpty() || random.nextInt(5) == 0 ? CONSTANTS.get(type) : columns);
        }
        return HOLE.matcher(pick(random, FORMS.get(type)))
                .replaceAll(hole -> Matcher.quoteReplacement(expression(hole.group(1), depth - 1)));
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
