package dev.mtt.processor.ir;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.mtt.runtime.DataType;
import java.util.Map;
import java.util.Optional;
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

    /** The column type that a user's Java type stands for. Decimals, maps and rows say too little to have one. */
    public static Optional<DataType> columnType(TypeName type) {
        TypeName boxed = type.withoutAnnotations().box();
        Optional<DataType> simple = Stream.<DataType>of(DataType.Simple.values())
                .filter(candidate -> of(candidate).equals(boxed) && candidate.javaClass() != Map.class)
                .findFirst();
        if (simple.isEmpty()
                && boxed instanceof ArrayTypeName array
                && !array.componentType().isPrimitive()) {
            return columnType(array.componentType()).map(DataType.ArrayOf::new);
        }
        return simple;
    }
}
