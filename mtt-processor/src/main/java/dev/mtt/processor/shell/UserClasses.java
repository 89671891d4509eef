package dev.mtt.processor.shell;

import dev.mtt.annotations.SqlFunction;
import dev.mtt.annotations.TransformMethod;
import dev.mtt.annotations.ValidationRule;
import dev.mtt.processor.UserCode;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** The annotated methods of a job class and of its {@code functions}, whether they come as source or compiled. */
public final class UserClasses implements UserCode {
    private static final List<Class<? extends Annotation>> MARKS =
            List.of(SqlFunction.class, ValidationRule.class, TransformMethod.class);

    private final Elements elements;
    private final Map<Class<? extends Annotation>, List<Method>> methods = new HashMap<>();

    private UserClasses(Elements elements) {
        this.elements = elements;
    }

    /**
     * Finds the methods. One that generated code could not call is reported and left out.
     *
     * @param classes the job class, then the others
     */
    public static UserCode scan(
            ProcessingEnvironment env, List<TypeElement> classes, BiConsumer<Element, String> errors) {
        UserClasses found = new UserClasses(env.getElementUtils());
        MethodReader reader = new MethodReader(env, classes.get(0));
        for (TypeElement owner : new LinkedHashSet<>(classes)) {
            for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
                for (Class<? extends Annotation> mark : MARKS) {
                    if (method.getAnnotation(mark) == null) {
                        continue;
                    }
                    Optional<String> fault = reader.fault(method, mark);
                    if (fault.isPresent()) {
                        errors.accept(
                                method,
                                "[BadMethod] The @" + mark.getSimpleName() + " " + owner.getSimpleName() + "."
                                        + method.getSimpleName() + " " + fault.get() + ".");
                    } else {
                        found.methods
                                .computeIfAbsent(mark, unused -> new ArrayList<>())
                                .add(reader.read(method, mark));
                    }
                }
            }
        }
        return found;
    }

    @Override
    public List<Method> methods(Class<? extends Annotation> annotation) {
        return List.copyOf(methods.getOrDefault(annotation, List.of()));
    }

    @Override
    public boolean hasClass(String name) {
        return elements.getTypeElement(name) != null;
    }
}
