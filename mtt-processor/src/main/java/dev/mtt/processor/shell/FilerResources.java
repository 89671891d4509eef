package dev.mtt.processor.shell;

import dev.mtt.processor.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The resources of a compilation: those in its own class folder first, then those on its class path. The Filer cannot
 * list a folder, so folders are looked for in the class folder and in the class-path entry that holds the job file.
 */
final class FilerResources implements Resources, AutoCloseable {
    private final Filer filer;
    private final List<Resources> roots = new ArrayList<>();
    private @Nullable FileSystem jar;

    FilerResources(Filer filer, String jobFile) throws IOException {
        this.filer = filer;
        addRootOf(StandardLocation.CLASS_OUTPUT, "any");
        addRootOf(StandardLocation.CLASS_PATH, jobFile);
    }

    private void addRootOf(StandardLocation location, String name) throws IOException {
        URI uri = find(location, name).map(FileObject::toUri).orElse(null);
        if (uri != null && uri.getScheme().equals("jar")) {
            String archive = uri.getRawSchemeSpecificPart();
            jar = FileSystems.newFileSystem(Path.of(URI.create(archive.substring(0, archive.lastIndexOf("!/")))));
            roots.add(Resources.under(jar.getPath("/")));
        } else if (uri != null && uri.getScheme().equals("file")) {
            roots.add(Resources.under(Path.of(uri)
                    .resolve("../".repeat(Path.of(name).getNameCount()))
                    .normalize()));
        }
    }

    @Override
    public Optional<InputStream> open(String name) throws IOException {
        for (Resources root : roots) {
            Optional<InputStream> content = root.open(name);
            if (content.isPresent()) {
                return content;
            }
        }
        Optional<FileObject> file = find(StandardLocation.CLASS_PATH, name);
        return file.isEmpty() ? Optional.empty() : Optional.of(file.get().openInputStream());
    }

    @Override
    public Optional<List<String>> list(String folder) throws IOException {
        for (Resources root : roots) {
            Optional<List<String>> names = root.list(folder);
            if (names.isPresent()) {
                return names;
            }
        }
        return Optional.empty();
    }

    /** Compilers refuse a folder or an odd name with unchecked exceptions of their own. */
    private Optional<FileObject> find(StandardLocation location, String name) {
        try {
            return Optional.of(filer.getResource(location, "", name));
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        if (jar != null) {
            jar.close();
        }
    }
}
