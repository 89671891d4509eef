package dev.mtt.runtime.function;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import dev.mtt.runtime.support.NeverFails;
import java.util.ArrayList;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path with a wildcard, slice, filter, deep scan or function. Only this class needs the optional Jayway library. */
public final class JaywayPath {
    private static final Configuration DEFAULTS = Configuration.builder().build();

    /** Jayway ignores one stray character at the end, and so would read {@code $.a[} as {@code $.a}. */
    private static final Pattern STRAY_END = Pattern.compile("(?:\\[|[])][^])*])$");

    private final String path;

    /** Jayway keeps the arguments of a function in the compiled path while it evaluates it. */
    private final ThreadLocal<JsonPath> compiled;

    private JaywayPath(String path) {
        this.path = path;
        this.compiled = ThreadLocal.withInitial(() -> JsonPath.compile(path));
    }

    /** Throws an unchecked exception if the path is malformed. */
    public static JaywayPath of(String path) {
        JsonPath.compile(path);
        if (STRAY_END.matcher(path).find()) {
            throw new IllegalArgumentException("Its last character is out of place.");
        }
        return new JaywayPath(path);
    }

    /** The path's value in what {@link JsonPaths} read for {@code $}, for {@link JsonValues} to convert. */
    @NeverFails
    public @Nullable Object select(Object document) {
        if (document instanceof JsonPaths.Unreadable) {
            return document;
        }
        try {
            Object value = compiled.get().read(document, DEFAULTS);
            return value instanceof Set<?> keys ? new ArrayList<Object>(keys) : value;
        } catch (RuntimeException e) {
            return new JsonPaths.Unreadable("the JSON has nothing at " + path + ": " + e.getMessage());
        }
    }
}
