package dev.mtt.processor.shell;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Keeps what a compilation writes in memory, and loads its classes from there. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, Output> sources = new TreeMap<>();
    private final Map<String, Output> classes = new TreeMap<>();

    MemoryFiles(JavaFileManager files) {
        super(files);
    }

    /** A file under the name of its class. */
    static final class Output extends SimpleJavaFileObject {
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();

        Output(String className, Kind kind) {
            super(URI.create("memory:///" + className.replace('.', '/') + kind.extension), kind);
        }

        static Output source(String className, String text) {
            Output source = new Output(className, Kind.SOURCE);
            source.content.writeBytes(text.getBytes(StandardCharsets.UTF_8));
            return source;
        }

        @Override
        public OutputStream openOutputStream() {
            return content;
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            return content.toString(StandardCharsets.UTF_8);
        }
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return (kind == JavaFileObject.Kind.SOURCE ? sources : classes)
                .computeIfAbsent(className, name -> new Output(name, kind));
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.toUri().equals(b.toUri());
    }

    Map<String, String> sources() {
        Map<String, String> texts = new TreeMap<>();
        sources.forEach((name, file) -> texts.put(name, file.getCharContent(false)));
        return texts;
    }

    Map<String, byte[]> classes() {
        Map<String, byte[]> bytes = new TreeMap<>();
        classes.forEach((name, file) -> bytes.put(name, file.content.toByteArray()));
        return bytes;
    }

    static ClassLoader loader(Map<String, byte[]> classes, ClassLoader parent) {
        return new ClassLoader(parent) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }
}
