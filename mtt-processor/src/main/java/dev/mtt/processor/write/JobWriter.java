package dev.mtt.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mtt.processor.JobRequest;
import dev.mtt.processor.UserCode;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.ir.Expr;
import dev.mtt.processor.ir.Step;
import dev.mtt.processor.optimize.Optimizer;
import dev.mtt.processor.plan.JobPlan;
import dev.mtt.processor.plan.TablePlan;
import dev.mtt.runtime.Dispatcher;
import dev.mtt.runtime.JobSettings;
import dev.mtt.runtime.support.CompiledJob;
import dev.mtt.runtime.support.Fingerprint;
import dev.mtt.runtime.support.Generated;
import dev.mtt.runtime.support.JobContext;
import dev.mtt.runtime.support.JobModel;
import dev.mtt.runtime.support.ModelText;
import dev.mtt.runtime.support.TableSetup;
import dev.mtt.runtime.support.TableTransform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * Writes the files of a job {@code Foo}: {@code FooDispatcher}, the table classes inside {@code FooTables}, the schemas
 * in {@code FooModel}, and, if the job prepares anything at start, {@code FooShared}.
 */
public final class JobWriter {
    /** Past this many tables, a switch with every transform inlined is slower than a lookup. */
    private static final int TABLES_IN_A_SWITCH = 16;

    private static final int CLASSES_IN_A_FILE = 100;

    /** A class file has room for 65,535 constants, and a literal takes two. */
    private static final int LITERALS_IN_A_CLASS = 20_000;

    /** A field takes three constants, and the literals that it is made from take more. */
    private static final int SHARED_VALUES = 10_000;

    /** The classes that generated code uses without an import, which one in the job's package would hide. */
    private static final List<String> JAVA_LANG = List.of(
            "AssertionError",
            "Boolean",
            "Byte",
            "CharSequence",
            "Comparable",
            "Double",
            "Float",
            "Integer",
            "Long",
            "Number",
            "Object",
            "Override",
            "Short",
            "String",
            "SuppressWarnings",
            "Throwable",
            "Void");

    private static final ParameterSpec SETUP =
            ParameterSpec.builder(TableSetup.class, "setup").build();

    private record TableClass(ClassName name, TypeSpec type, boolean usesShared) {}

    private final JobPlan plan;
    private final ClassName job;
    private final Members shared;
    private final List<TableClass> classes = new ArrayList<>();
    private final List<Integer> classOfTable = new ArrayList<>();

    private JobWriter(JobPlan plan, ClassName job) {
        this.plan = plan;
        this.job = job;
        this.shared = new Members(named("Shared"), null);
    }

    /** The dispatcher of a job class. One of a nested class {@code Outer.Foo} is {@code Outer_FooDispatcher}. */
    public static ClassName dispatcherOf(ClassName job) {
        return named(job, "Dispatcher");
    }

    /** Stands in for the dispatcher of a job with errors, so that "cannot find symbol" does not bury those. */
    public static JavaFile placeholder(ClassName job) {
        TypeSpec type = TypeSpec.classBuilder(dispatcherOf(job))
                .addJavadoc("The job has errors. See the build's output.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                .addSuperinterface(Dispatcher.class)
                .build();
        return JavaFile.builder(job.packageName(), type).build();
    }

    private static ClassName named(ClassName job, String suffix) {
        return ClassName.get(job.packageName(), String.join("_", job.simpleNames()) + suffix);
    }

    private ClassName named(String suffix) {
        return named(job, suffix);
    }

    public static List<JavaFile> write(
            JobRequest request, List<Fingerprint> files, JobPlan plan, ClassName job, UserCode userCode) {
        JobWriter writer = new JobWriter(plan, job);
        writer.writeTableClasses();
        List<TypeSpec.Builder> types = new ArrayList<>(
                List.of(writer.dispatcher(), writer.model(Models.of(request, files, plan, writer.classOfTable))));
        for (int from = 0; from < writer.classes.size(); from += CLASSES_IN_A_FILE) {
            types.add(writer.tables(from));
        }
        if (!writer.shared.isEmpty()) {
            types.add(writer.shared());
        }
        String prefix = job.packageName().isEmpty() ? "" : job.packageName() + ".";
        String[] hidden = JAVA_LANG.stream()
                .filter(name -> userCode.hasClass(prefix + name))
                .toArray(String[]::new);
        return types.stream()
                .map(type -> JavaFile.builder(
                                job.packageName(),
                                type.addModifiers(Modifier.FINAL)
                                        .addAnnotation(Generated.class)
                                        .alwaysQualify(hidden)
                                        .build())
                        .addFileComment("Generated by MTT from $L. Do not edit.", JavaText.comment(request.jobFile()))
                        .skipJavaLangImports(true)
                        .indent("    ")
                        .build())
                .toList();
    }

    private void writeTableClasses() {
        Optimizer optimizer = new Optimizer();
        Map<PlanWriter.Plan, Integer> numbers = new LinkedHashMap<>();
        List<List<TablePlan>> users = new ArrayList<>();
        for (TablePlan table : plan.tables()) {
            int number = numbers.computeIfAbsent(
                    new PlanWriter.Plan(table.schema().columns().size(), optimizer.optimize(table.steps())),
                    unused -> numbers.size());
            if (number == users.size()) {
                users.add(new ArrayList<>());
            }
            users.get(number).add(table);
            classOfTable.add(number);
        }
        Names names = new Names();
        numbers.forEach((steps, number) -> {
            TablePlan first = users.get(number).get(0);
            requireFewLiterals(first);
            String words = JavaText.upperCamel(first.schema().path());
            ClassName name = holder(number)
                    .nestedClass(names.fresh((words.matches("[A-Z].*") ? words : "Table" + words) + "Transform"));
            PlanWriter writer = new PlanWriter(steps, name, shared);
            List<String> paths = users.get(number).stream()
                    .map(table -> table.schema().path())
                    .toList();
            TypeSpec type = writer.write("For "
                    + (paths.size() <= 3
                            ? String.join(", ", paths)
                            : paths.get(0) + " and " + (paths.size() - 1) + " more tables")
                    + ".");
            classes.add(new TableClass(name, type, writer.usesShared()));
            if (shared.instanceFields() > SHARED_VALUES) {
                throw new JobException(
                        "TooManyVariables",
                        first.position(),
                        "With the rules for " + first.schema().path() + ", the job prepares more than " + SHARED_VALUES
                                + " different variables, keys and clients at its start, which is more than a Java class holds. Split the job.");
            }
        });
    }

    private static void requireFewLiterals(TablePlan table) {
        Set<Expr> literals = new HashSet<>();
        Step.walkExpressions(table.steps(), expr -> {
            if (expr instanceof Expr.Literal && literals.add(expr) && literals.size() > LITERALS_IN_A_CLASS) {
                throw new JobException(
                        "TooManyLiterals",
                        table.position(),
                        "The rules for " + table.schema().path() + " hold more than " + LITERALS_IN_A_CLASS
                                + " different literals outside IN lists, which is more than a Java class can.");
            }
        });
    }

    private ClassName holder(int classNumber) {
        return named("Tables" + (classNumber < CLASSES_IN_A_FILE ? "" : classNumber / CLASSES_IN_A_FILE + 1));
    }

    private CodeBlock instance(int classNumber, CodeBlock setup) {
        TableClass table = classes.get(classNumber);
        return CodeBlock.of("new $T($L$L)", table.name(), setup, table.usesShared() ? ", shared" : "");
    }

    private TypeSpec.Builder tables(int from) {
        int to = Math.min(classes.size(), from + CLASSES_IN_A_FILE);
        MethodSpec.Builder create = MethodSpec.methodBuilder("create")
                .addModifiers(Modifier.STATIC)
                .returns(TableTransform.class)
                .addParameter(int.class, "plan")
                .addParameter(SETUP);
        if (!shared.isEmpty()) {
            create.addParameter(shared.name, "shared");
        }
        create.addCode(choice(
                "plan",
                IntStream.range(from, to)
                        .mapToObj(number -> instance(number, CodeBlock.of("setup")))
                        .toList(),
                from));
        return TypeSpec.classBuilder(holder(from))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(create.build())
                .addTypes(
                        classes.subList(from, to).stream().map(TableClass::type).toList());
    }

    /** Returns the result that a number picks, counting from {@code first}. */
    private static CodeBlock choice(String number, List<CodeBlock> results, int first) {
        if (results.size() == 1) {
            return CodeBlock.of("return $L;\n", results.get(0));
        }
        CodeBlock.Builder code = CodeBlock.builder().add("return switch ($L) {\n$>", number);
        for (int i = 0; i < results.size(); i++) {
            code.add("case $L -> $L;\n", first + i, results.get(i));
        }
        return code.add("default -> throw new $T(plan);\n$<};\n", AssertionError.class)
                .build();
    }

    private TypeSpec.Builder shared() {
        return shared.build(List.of(MethodSpec.constructorBuilder()
                        .addParameter(JobContext.class, "context")
                        .addCode(shared.assignments())
                        .build()))
                .addJavadoc("What one dispatcher prepares when it is constructed.\n");
    }

    private TypeSpec.Builder model(JobModel model) {
        return TypeSpec.classBuilder(named("Model"))
                .addJavadoc("The job's schemas and table rules, as {@link $T} reads them.\n", ModelText.class)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(MethodSpec.methodBuilder("text")
                        .addModifiers(Modifier.STATIC)
                        .returns(String.class)
                        .addCode("return $L;\n", JavaText.string(ModelText.write(model)))
                        .build());
    }

    /** Where shards share one or two classes, the JIT inlines those after a lookup, and a switch only adds branches. */
    private boolean suitsASwitch() {
        int tables = plan.tables().size();
        return tables <= TABLES_IN_A_SWITCH
                && (classes.size() > 2 || tables <= 3)
                && plan.tables().stream()
                        .allMatch(table -> JavaText.isConstant(table.schema().path()));
    }

    private TypeSpec.Builder dispatcher() {
        TypeSpec.Builder type = TypeSpec.classBuilder(dispatcherOf(job))
                .addModifiers(Modifier.PUBLIC)
                .superclass(CompiledJob.class)
                .addJavadoc("Sends each row to the transform of its table.\n");
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("Makes a dispatcher.\n\n@param settings its variables, clock and listeners\n")
                .addParameter(JobSettings.class, "settings")
                .addStatement("super($T.text(), settings)", named("Model"));
        if (!shared.isEmpty()) {
            type.addField(shared.name, "shared", Modifier.PRIVATE, Modifier.FINAL);
            constructor.addStatement("shared = new $T(context())", shared.name);
        }
        MethodSpec.Builder apply = MethodSpec.methodBuilder("apply")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(PlanWriter.ROW)
                .addParameter(PlanWriter.OUT);
        if (suitsASwitch()) {
            Names names = new Names();
            apply.beginControlFlow("switch (row.table())");
            for (int i = 0; i < plan.tables().size(); i++) {
                String path = plan.tables().get(i).schema().path();
                String field = names.fresh(JavaText.lowerCamel(path));
                type.addField(classes.get(classOfTable.get(i)).name(), field, Modifier.PRIVATE, Modifier.FINAL);
                constructor.addStatement("$L = $L", field, instance(classOfTable.get(i), CodeBlock.of("setup($L)", i)));
                apply.addStatement("case $L -> $L.apply(row, out)", JavaText.string(path), field);
            }
            apply.addStatement("default -> undeclared(row, out)").endControlFlow();
        } else {
            apply.addStatement("transformOf(row.table()).apply(row, out)");
        }
        List<CodeBlock> holders = IntStream.iterate(0, from -> from < classes.size(), from -> from + CLASSES_IN_A_FILE)
                .mapToObj(from ->
                        CodeBlock.of("$T.create(plan, setup$L)", holder(from), shared.isEmpty() ? "" : ", shared"))
                .toList();
        return type.addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("Makes a dispatcher that reads its variables from the environment.\n")
                        .addStatement("this($T.defaults())", JobSettings.class)
                        .build())
                .addMethod(constructor.build())
                .addMethod(apply.build())
                .addMethod(MethodSpec.methodBuilder("create")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PROTECTED)
                        .returns(TableTransform.class)
                        .addParameter(int.class, "plan")
                        .addParameter(SETUP)
                        .addCode(choice("plan / " + CLASSES_IN_A_FILE, holders, 0))
                        .build());
    }
}
