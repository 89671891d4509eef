package dev.mtt.processor.diagnostic;

/** A place in a file. {@code toString()} gives {@code job.conf:14:5}. */
public record Position(SourceFile file, int offset) {
    public int line() {
        return file.lineOf(offset);
    }

    public int column() {
        return file.columnOf(offset);
    }

    @Override
    public String toString() {
        return file.name() + ":" + line() + ":" + column();
    }
}
