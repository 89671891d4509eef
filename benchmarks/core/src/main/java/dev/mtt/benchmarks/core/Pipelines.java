package dev.mtt.benchmarks.core;

import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Stream;

/** Twelve jobs of the kinds that users write. */
final class Pipelines {
    private static final Map<String, Sample> ORDER = Workloads.columns(EnumSet.range(Sample.ID, Sample.TAGS));

    private Pipelines() {}

    static Stream<Workload> all() {
        return Stream.of(
                orders("cdc-pipeline", """
                FilterRowKind { exclude_kinds = [UPDATE_BEFORE] }
                Sql { query = "select id, customer, email, concat(left(phone, 3), '****') as phone, status, \
                cast(price * qty as decimal(12,2)) as total, created from dual where status <> 'CANCELLED'" }
                Split { split_field = email, separator = "@", output_fields = [mailbox, domain] }
                Filter { exclude_fields = [email, mailbox] }
                RowKindExtractor { custom_field_name = op }
                TableRename { prefix = "ods_" }
                """),
                pipeline("copy-five-tables", 5, Workloads.NARROW, """
                Copy {
                  table_match_regex = "shop_0.orders_[01]", src_field = customer, dest_field = name1
                  table_transform = [
                    { table_path = "shop_0.orders_2", src_field = customer, dest_field = name2 }
                    { table_path = "shop_0.orders_3", src_field = customer, dest_field = name3 }
                  ]
                }
                """),
                pipeline("json-path", 2, Workloads.columns(EnumSet.of(Sample.ID, Sample.PAYLOAD)), """
                JsonPath { columns = [
                  { src_field = payload, path = "$.type", dest_field = type, dest_type = string }
                  { src_field = payload, path = "$.user.id", dest_field = user_id, dest_type = bigint }
                  { src_field = payload, path = "$.user.geo.city", dest_field = city, dest_type = string }
                  { src_field = payload, path = "$.items[0].price", dest_field = first_price, dest_type = double }
                  { src_field = payload, path = "$.ok", dest_field = ok, dest_type = boolean }
                ] }
                """),
                orders("mask-and-split", """
                Replace {
                  replace_field = phone, pattern = "(\\\\d{3})\\\\d{4}(\\\\d{4})", replacement = "$1****$2"
                  is_regex = true, replace_first = false
                }
                Replace { replace_field = email, pattern = "@", replacement = " at " }
                Split { split_field = customer, separator = " ", output_fields = [first_name, last_name] }
                """),
                orders("reshape-chain", """
                FilterRowKind { exclude_kinds = [UPDATE_BEFORE] }
                Filter { exclude_fields = [phone, tags] }
                Copy { fields { buyer = customer } }
                FieldRename { convert_case = UPPER }
                TableRename { prefix = "ods_" }
                """),
                pipeline("sharded-merge", 256, Workloads.NARROW, """
                Metadata { metadata_fields { Database = src_db, Table = src_table } }
                TableMerge { database = shop, table = orders }
                """),
                query("sql-arithmetic", """
                select id, cast(price * qty as decimal(12,2)) as total, weight * qty + 0.5 as gross,
                mod(id, 16) as bucket,
                case when qty > 10 then 'bulk' when qty > 3 then 'multi' else 'single' end as size_class from dual
                """),
                query("sql-datetime", """
                select id, formatdatetime(created, 'yyyy-MM-dd') as dt,
                parsedatetime(day, 'yyyy-MM-dd HH:mm:ss') as seen, dateadd(created, 7, 'DAY') as due,
                year(created) as y from dual
                """),
                query("sql-explode", "select * from dual lateral view explode(split(tags, ',')) as tag"),
                query("sql-filter", """
                select id, customer, status, price from dual
                where status in ('PAID', 'SHIPPED') and qty >= 2 and qty <= 15 and email like '%.com'
                """),
                query("sql-strings", """
                select id, lower(status) as state, concat(left(phone, 3), '****', right(phone, 4)) as phone,
                coalesce(city, 'unknown') as city, substring(email, 1, 4) as short_mail, length(customer) as len
                from dual
                """),
                pipeline("wide-table", 2, Workloads.numbered(120), """
                Filter { exclude_fields = [c3, c50, c99] }
                Copy { fields { key = c0, total = c1 } }
                """));
    }

    private static Workload query(String name, String query) {
        return orders(name, Workloads.sql(query));
    }

    private static Workload orders(String name, String transforms) {
        return pipeline(name, 6, ORDER, transforms);
    }

    private static Workload pipeline(String name, int tables, Map<String, Sample> columns, String transforms) {
        return new Workload("pipeline/" + name, tables, columns, Sample.Data.PLAIN, transforms);
    }
}
