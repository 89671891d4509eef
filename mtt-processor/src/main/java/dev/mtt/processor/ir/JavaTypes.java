package dev.mtt.processor.ir;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.mtt.runtime.DataType;
import java.util.stream.Stream;

/** The Java types that generated code uses for values. */
public final class JavaTypes {
    private static final TypeName ANY = WildcardTypeName.subtypeOf(Object.class);
    private static final ClassValue<TypeName> NAMES = new ClassValue<>() {
        @Override
        protected TypeName computeValue(Class<?> type) {
            if (type.isArray()) {
                return ArrayTypeName.of(get(type.getComponentType()));
            }
            TypeName[] wildcards =
                    Stream.of(type.getTypeParameters()).map(parameter -> ANY).toArray(TypeName[]::new);
            return wildcards.length == 0
                    ? TypeName.get(type)
                    : ParameterizedTypeName.get(ClassName.get(type), wildcards);
        }
    };

    private JavaTypes() {}

    /** A class with wildcards for its type parameters, such as {@code Map<?, ?>}. */
    public static TypeName of(Class<?> type) {
        return NAMES.get(type);
    }

    /** The reference type of a column's values. */
    public static TypeName of(DataType type) {
        return of(type.javaClass());
    }
}
