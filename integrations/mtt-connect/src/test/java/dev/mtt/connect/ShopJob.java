package dev.mtt.connect;

import dev.mtt.annotations.TransformJob;

@TransformJob(value = "shop/job.conf", schemas = "shop/tables.sql")
final class ShopJob {}
