package dev.mtt.flink;

import dev.mtt.annotations.TransformJob;

/** {@link ShopJob}, as built with one more table. */
@TransformJob("larger-shop.conf")
final class LargerShopJob {}
