package dev.mtt.processor.diagnostic;

/** A value, and where the user wrote it. */
public record Located<T>(T value, Position position) {}
