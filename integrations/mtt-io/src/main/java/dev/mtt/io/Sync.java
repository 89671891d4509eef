package dev.mtt.io;

import dev.mtt.runtime.Dispatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.ObjLongConsumer;

/**
 * Runs a job from a source to a sink.
 *
 * <pre>{@code
 * Summary summary = Sync.run(new OrdersJobDispatcher(), Source.files(in), Sink.folder(out, Format.CSV));
 * }</pre>
 */
public final class Sync {
    private Sync() {}

    /**
     * Reads the source to its end, and commits and closes the sink. Skipped rows are counted by asking the job, so
     * the counts are right only if nothing else uses it meanwhile.
     *
     * @throws SyncException if the input is bad, or cannot be read or written; the sink is then not committed
     */
    public static Summary run(Dispatcher job, Source source, Sink sink) {
        return run(job, source, sink, (table, rows) -> {});
    }

    /** Also tells {@code progress}, every few hundred rows, the current table and the rows read so far in all. */
    public static Summary run(Dispatcher job, Source source, Sink sink, ObjLongConsumer<String> progress) {
        try (sink) {
            if (source instanceof FileSource files && sink instanceof FolderSink folder) {
                folder.spare(files.files());
            }
            Intake intake = new Intake(job, sink, progress);
            source.read(intake);
            Summary summary = intake.finish();
            sink.commit();
            return summary;
        } catch (IOException e) {
            throw SyncException.of(e);
        } catch (UncheckedIOException e) {
            throw SyncException.of(Objects.requireNonNull(e.getCause()));
        }
    }
}
