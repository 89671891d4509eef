package dev.mtt.runtime.model;

import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Where a custom provider's reply holds the answer. Only this class of the package needs Jayway JsonPath. */
public final class ReplyPath {
    private final String path;

    private ReplyPath(String path) {
        this.path = path;
    }

    public static ReplyPath of(String path) {
        return new ReplyPath(path);
    }

    /** The list at the path, or a list of the one value there. Empty if there is nothing. */
    List<?> matches(byte[] body) {
        try {
            // Compiled for each reply, since paths with functions keep state.
            Object found = JsonPath.compile(path).read(new String(body, StandardCharsets.UTF_8));
            return found instanceof List<?> list ? list : Collections.singletonList(found);
        } catch (JsonPathException | IllegalArgumentException e) {
            return List.of();
        }
    }

    /** An object or a list among the matches, as JSON. */
    static String json(Object match) {
        return JsonPath.parse(match).jsonString();
    }

    /** The vectors at the path, which may also lead straight to the numbers of one. */
    List<ByteBuffer> vectors(byte[] body) throws IOException {
        List<?> matches = matches(body);
        List<ByteBuffer> vectors = new ArrayList<>();
        for (Object match : !matches.isEmpty() && matches.get(0) instanceof Number ? List.of(matches) : matches) {
            if (!(match instanceof List<?> items)) {
                throw new IOException("not a list");
            }
            float[] numbers = new float[items.size()];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = items.get(i) instanceof Number number ? number.floatValue() : Float.NaN;
            }
            vectors.add(Replies.vector(numbers, numbers.length));
        }
        return vectors;
    }
}
