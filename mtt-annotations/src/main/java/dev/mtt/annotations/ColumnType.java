package dev.mtt.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives the column type of a result whose Java type says too little, such as a {@code BigDecimal} or a {@code Map}. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface ColumnType {
    /** The type as a job's schema spells it, such as {@code decimal(10,2)}. */
    String value();
}
