package dev.mtt.connect;

import dev.mtt.annotations.TransformJob;

/** {@link ShopJob}, as built after a migration. */
@TransformJob(
        value = "shop/job.conf",
        schemas = {"shop/tables.sql", "shop/add-note.sql"})
final class RebuiltShopJob {}
