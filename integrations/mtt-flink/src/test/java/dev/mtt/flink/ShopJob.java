package dev.mtt.flink;

import dev.mtt.annotations.TransformJob;

@TransformJob("shop.conf")
final class ShopJob {}
