package dev.mtt.processor.sql;

import dev.mtt.runtime.function.CalendarFunctions;
import dev.mtt.runtime.function.CipherFunctions;
import dev.mtt.runtime.function.ClockFunctions;
import dev.mtt.runtime.function.ConcatFunctions;
import dev.mtt.runtime.function.DateArithmetic;
import dev.mtt.runtime.function.DateFunctions;
import dev.mtt.runtime.function.EncodingFunctions;
import dev.mtt.runtime.function.HashFunctions;
import dev.mtt.runtime.function.JsonFunctions;
import dev.mtt.runtime.function.MathFunctions;
import dev.mtt.runtime.function.RegexFunctions;
import dev.mtt.runtime.function.SubstringFunctions;
import dev.mtt.runtime.function.TextFunctions;
import dev.mtt.runtime.function.VectorFunctions;
import java.util.List;

/** The classes whose {@code @SqlFunction} methods every query can call. */
final class BuiltIns {
    static final List<Class<?>> CLASSES = List.of(
            CalendarFunctions.class,
            CipherFunctions.class,
            ClockFunctions.class,
            ConcatFunctions.class,
            DateArithmetic.class,
            DateFunctions.class,
            EncodingFunctions.class,
            HashFunctions.class,
            JsonFunctions.class,
            MathFunctions.class,
            RegexFunctions.class,
            SubstringFunctions.class,
            TextFunctions.class,
            VectorFunctions.class);

    private BuiltIns() {}
}
