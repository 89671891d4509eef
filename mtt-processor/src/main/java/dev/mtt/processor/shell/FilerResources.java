package dev.mtt.processor.shell;

import dev.mtt.processor.Resources;
import dev.mtt.runtime.support.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** The resources of a compilation: those in its own class folder first, then those on its class path. */
final class FilerResources implements Resources {
    private final Filer filer;
    private final Resources classFolder;

    /** Listed folders, whose files may have names that the Filer refuses, such as those with blanks. */
    private final Map<String, Path> listed = new HashMap<>();

    FilerResources(Filer filer) {
        this.filer = filer;
        this.classFolder = find(StandardLocation.CLASS_OUTPUT, "any")
                .flatMap(FilerResources::plainPath)
                .map(file -> Resources.under(Objects.requireNonNull(file.getParent())))
                .orElseGet(() -> Resources.ofTexts(Map.of()));
    }

    @Override
    public Optional<InputStream> open(String name) throws IOException {
        Path known = listed.get(name);
        if (known != null) {
            return Optional.of(Files.newInputStream(known));
        }
        Optional<InputStream> own = classFolder.open(name);
        Optional<FileObject> other = own.isPresent() ? Optional.empty() : find(StandardLocation.CLASS_PATH, name);
        return other.isEmpty() || list(name).isPresent()
                ? own
                : Optional.of(other.get().openInputStream());
    }

    @Override
    public Optional<List<String>> list(String folder) throws IOException {
        Optional<List<String>> own = classFolder.list(folder);
        Optional<URI> other = own.isPresent()
                ? Optional.empty()
                : find(StandardLocation.CLASS_PATH, folder).map(FileObject::toUri);
        if (other.isEmpty()) {
            return own;
        }
        URI uri = other.get();
        if (uri.getScheme().equals("jar")) {
            try (FileSystem jar = FileSystems.newFileSystem(uri, Map.of())) {
                return Resources.under(jar.getPath("/")).list(folder);
            }
        }
        if (!uri.getScheme().equals("file") || !Files.isDirectory(Path.of(uri))) {
            return Optional.empty();
        }
        List<String> names = Fingerprint.list(Path.of(uri), folder);
        names.forEach(name -> listed.put(
                name, Path.of(uri).resolve(name.substring(folder.length()).replaceFirst("^/", ""))));
        return Optional.of(names);
    }

    private Optional<FileObject> find(StandardLocation location, String name) {
        try {
            return Optional.of(filer.getResource(location, "", name));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> plainPath(FileObject file) {
        return Optional.of(file.toUri())
                .filter(uri -> uri.getScheme().equals("file"))
                .map(Path::of);
    }
}
