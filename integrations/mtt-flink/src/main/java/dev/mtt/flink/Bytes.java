package dev.mtt.flink;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The stored forms of values whose length varies. */
final class Bytes {
    /** Any number of this many digits fits a long. */
    private static final int LONG_DIGITS = 18;

    private Bytes() {}

    /** Seven bits to a byte, lowest first. */
    static void writeCount(int count, DataOutputView out) throws IOException {
        int rest = count;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            out.writeByte(rest | 0x80);
        }
        out.writeByte(rest);
    }

    static int readCount(DataInputView in) throws IOException {
        int count = 0;
        for (int shift = 0; ; shift += 7) {
            int next = in.readUnsignedByte();
            count |= (next & 0x7f) << shift;
            if (next < 0x80) {
                return count;
            }
        }
    }

    static void writeBytes(byte[] bytes, DataOutputView out) throws IOException {
        writeCount(bytes.length, out);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputView in) throws IOException {
        return read(readCount(in), in);
    }

    private static byte[] read(int length, DataInputView in) throws IOException {
        byte[] bytes = new byte[length];
        if (length > 0) {
            in.readFully(bytes);
        }
        return bytes;
    }

    static byte[] remaining(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    /** UTF-8 would spoil half a surrogate pair, which SUBSTRING can leave, so such text is stored as its chars. */
    static void writeString(String text, DataOutputView out) throws IOException {
        if (hasSurrogate(text)) {
            writeCount(text.length() << 1 | 1, out);
            ByteBuffer chars = ByteBuffer.allocate(text.length() * Character.BYTES);
            chars.asCharBuffer().put(text);
            out.write(remaining(chars));
        } else {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            writeCount(bytes.length << 1, out);
            out.write(bytes);
        }
    }

    private static boolean hasSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    static String readString(DataInputView in) throws IOException {
        int header = readCount(in);
        int length = header >>> 1;
        return (header & 1) == 0
                ? new String(read(length, in), StandardCharsets.UTF_8)
                : ByteBuffer.wrap(read(length * Character.BYTES, in))
                        .asCharBuffer()
                        .toString();
    }

    /** The scale, then a count of 0 and a long, or the unscaled value's bytes. */
    static void writeDecimal(BigDecimal value, DataOutputView out) throws IOException {
        writeCount(value.scale(), out);
        if (value.precision() <= LONG_DIGITS) {
            writeCount(0, out);
            out.writeLong(value.scaleByPowerOfTen(value.scale()).longValue());
        } else {
            writeBytes(value.unscaledValue().toByteArray(), out);
        }
    }

    static BigDecimal readDecimal(DataInputView in) throws IOException {
        int scale = readCount(in);
        int length = readCount(in);
        return length == 0
                ? BigDecimal.valueOf(in.readLong(), scale)
                : new BigDecimal(new BigInteger(read(length, in)), scale);
    }
}
