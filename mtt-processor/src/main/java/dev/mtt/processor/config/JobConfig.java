package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.SourceFile;
import java.util.List;

/** The plugins of a job file, in written order. */
public record JobConfig(SourceFile file, List<Block> sources, List<Block> transforms, List<Block> sinks) {}
