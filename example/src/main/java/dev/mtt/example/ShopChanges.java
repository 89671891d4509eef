package dev.mtt.example;

import dev.mtt.annotations.SqlFunction;
import dev.mtt.annotations.TransformJob;
import java.util.Locale;

/** A shop's change data on its way to a lake: order shards merged, and customers' contact details masked. */
@TransformJob(
        value = "shop-changes.conf",
        schemas = "migrations",
        sensitive = {"*.email", "*.phone"},
        released = {"lake.customers.phone", "lake.customers.email_domain"},
        // Order ids come from one sequence, so they are unique across the shards.
        suppress = "ShardKeysCollide")
public final class ShopChanges {
    private ShopChanges() {}

    /** Called by the job's query as {@code domain_of(email)}. */
    @SqlFunction("domain_of")
    static String domainOf(String email) {
        return email.substring(email.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT);
    }
}
