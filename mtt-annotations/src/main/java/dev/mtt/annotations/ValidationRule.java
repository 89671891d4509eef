package dev.mtt.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a static method a {@code UDF} rule of DataValidator. It takes the column's value, and returns either a
 * {@code boolean} that is true for a valid value, or a {@code String} that says what is wrong and is null if nothing is.
 *
 * <p>A null value passes without a call, unless the parameter has an annotation named {@code Nullable}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ValidationRule {
    /** The names that {@code function_name} may use, in any case. By default, the method's name. */
    String[] value() default {};
}
