package dev.mtt.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Compiles the transforms of a SeaTunnel job into Java. A class {@code Foo} with this annotation gets a class
 * {@code FooDispatcher} in the same package.
 */
@Documented
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface TransformJob {
    /** The job file, as a class-path resource: HOCON or JSON, under any extension. */
    String value();

    /** The dataset to emit. By default, the one that the sinks read, or else the last transform's. */
    String output() default "";

    /** Class-path resources that give the sources' tables: DDL files, folders of migrations, or snapshots. */
    String[] schemas() default {};

    /** Classes that hold annotated methods for the job to call, besides the job class itself. */
    Class<?>[] functions() default {};

    /** What {@code bind} does with a column that the build did not know and that would reach the output. */
    NewColumns newColumns() default NewColumns.FAIL;

    /**
     * Source columns that may reach the output only hashed or encrypted, as patterns such as {@code *.email} on
     * {@code table.column}. A {@code *} stands for any text, dots included, and letter case is ignored.
     */
    String[] sensitive() default {};

    /** Output columns that may hold what is left of a sensitive one, as patterns like those of {@link #sensitive}. */
    String[] released() default {};

    /** The names of warnings to silence, such as {@code RegexMatchesNothing}. */
    String[] suppress() default {};
}
