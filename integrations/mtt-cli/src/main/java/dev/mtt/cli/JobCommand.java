package dev.mtt.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What all commands have. */
abstract class JobCommand implements Callable<Integer> {
    @Mixin
    final JobOptions options = new JobOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Writes a file so that it appears whole or not at all. */
    final void save(Path file, String text, @Nullable String job) throws IOException {
        if (job != null && Files.exists(file) && Files.isSameFile(file, Path.of(job))) {
            throw new WrongCall(file + " is the job file. Name another.");
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new WrongCall(file + " is a folder. Name a file.");
        }
        Path draft = Files.createDirectories(folder).resolve(".mtt-" + UUID.randomUUID());
        try {
            Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        out().println("Wrote " + file + ".");
    }
}
