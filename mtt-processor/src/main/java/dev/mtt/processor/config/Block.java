package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.Position;

/** One plugin of a job: its name, where that stands, and its options. */
public record Block(String plugin, Position position, Options options) {}
