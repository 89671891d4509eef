package dev.mtt.runtime.function;

/** Builds short text with one byte for each character. That is how a string holds it, so it is only copied. */
final class Latin1 {
    static final int LAST = 0xFF;

    private Latin1() {}

    /** Copies characters, and tells whether each fits a byte. */
    static boolean copy(String text, int from, byte[] target, int targetFrom, int count) {
        for (int i = 0; i < count; i++) {
            char c = text.charAt(from + i);
            if (c > LAST) {
                return false;
            }
            target[targetFrom + i] = (byte) c;
        }
        return true;
    }

    @SuppressWarnings("deprecation") // Exact for Latin-1, and small enough to be inlined, unlike the decoding one.
    static String text(byte[] bytes, int length) {
        return new String(bytes, 0, 0, length);
    }
}
