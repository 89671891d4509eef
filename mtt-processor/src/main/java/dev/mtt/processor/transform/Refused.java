package dev.mtt.processor.transform;

import com.google.auto.service.AutoService;
import dev.mtt.processor.config.Options;
import dev.mtt.processor.diagnostic.JobException;
import dev.mtt.processor.plan.Rule;
import dev.mtt.processor.plan.TransformType;
import java.util.List;

/** The plugins that run code which a build cannot check. Each says how to move to one that it can. */
public abstract class Refused implements TransformType {
    private static final String USE_JAVA = """
             Move the code into a static method of the job class:
              record Greeting(String greeting) {}
              @TransformMethod static Greeting greet(String name) { return new Greeting("Hello " + name); }
            and replace this block with Java { method = "greet" }. The parameters are columns, and the record's \
            components become columns. For one expression, a Sql block is shorter.""";

    private final String name;
    private final String advice;
    private final List<String> options;

    private Refused(String name, String advice, String... options) {
        this.name = name;
        this.advice = advice;
        this.options = List.of(options);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> options() {
        return options;
    }

    @Override
    public Rule parse(Options options, Scope scope) {
        throw new JobException("UnsupportedPlugin", options.position(), name + " is not supported: " + advice);
    }

    /** Java, Groovy or Scala in the job file. */
    @AutoService(TransformType.class)
    public static final class DynamicCompile extends Refused {
        public DynamicCompile() {
            super(
                    "DynamicCompile",
                    "its columns are known only once its code has run." + USE_JAVA,
                    "compile_language",
                    "compile_pattern",
                    "source_code",
                    "absolute_path");
        }
    }

    /** A script in a subprocess. */
    @AutoService(TransformType.class)
    public static final class Python extends Refused {
        public Python() {
            super(
                    "Python",
                    "a compiled job runs no interpreter." + USE_JAVA,
                    "source_code",
                    "source_code_path",
                    "columns",
                    "python_executable",
                    "script_config");
        }
    }

    /** Another dialect of SQL. */
    @AutoService(TransformType.class)
    public static final class Calcite extends Refused {
        public Calcite() {
            super(
                    "Calcite",
                    "it needs Calcite's engine at run time. Replace Calcite { sql = \"...\" } with"
                            + " Sql { query = \"...\" }, and write any function that Sql lacks as a static method with"
                            + " @SqlFunction.",
                    "sql");
        }
    }
}
