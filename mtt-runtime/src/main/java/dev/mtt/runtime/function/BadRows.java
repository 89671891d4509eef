package dev.mtt.runtime.function;

import dev.mtt.runtime.TransformException;
import dev.mtt.runtime.support.Impure;
import dev.mtt.runtime.support.JobContext;
import dev.mtt.runtime.support.NeverFails;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code row_error_handle_way} does with a row that has failed. */
public final class BadRows {
    private BadRows() {}

    /** The {@code validation_errors} column: a JSON array with one object for each fault. */
    public static String errors(TransformException failure) {
        List<BadValueException.Violation> violations = failure.getCause() instanceof BadValueException bad
                        && !bad.violations().isEmpty()
                ? bad.violations()
                : List.of(new BadValueException.Violation(
                        failure.column().orElse(""), String.valueOf(failure.getMessage())));
        return Json.text(violations.stream().map(BadRows::members).toArray());
    }

    private static Map<String, String> members(BadValueException.Violation violation) {
        Map<String, String> members = new LinkedHashMap<>();
        members.put("field_name", violation.column());
        members.put("error_message", violation.message());
        return members;
    }

    @Impure
    @NeverFails
    public static LocalDateTime now(JobContext context) {
        return LocalDateTime.now(context.clock());
    }
}
