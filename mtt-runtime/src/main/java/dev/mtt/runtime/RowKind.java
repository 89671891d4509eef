package dev.mtt.runtime;

/** The change that a row stands for. */
public enum RowKind {
    INSERT("+I"),
    UPDATE_BEFORE("-U"),
    UPDATE_AFTER("+U"),
    DELETE("-D");

    private final String symbol;

    RowKind(String symbol) {
        this.symbol = symbol;
    }

    /** The short form, such as {@code +I}. */
    public String symbol() {
        return symbol;
    }
}
