package dev.mtt.runtime.support;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** The checksum of a file that a job was built from, or of the names in a folder. */
public record Fingerprint(String name, boolean isFolder, long checksum) {
    public static Fingerprint ofFile(String name, InputStream content) throws IOException {
        CheckedInputStream checked = new CheckedInputStream(content, new CRC32());
        checked.transferTo(OutputStream.nullOutputStream());
        return new Fingerprint(name, false, checked.getChecksum().getValue());
    }

    public static Fingerprint ofFolder(String name, List<String> files) {
        CRC32 checksum = new CRC32();
        checksum.update(String.join("\n", files).getBytes(StandardCharsets.UTF_8));
        return new Fingerprint(name, true, checksum.getValue());
    }

    /** The files at any depth under a folder, sorted, each as the folder's name, a slash and the rest. */
    public static List<String> list(Path folder, String name) throws IOException {
        String prefix = name.endsWith("/") ? name : name + "/";
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> prefix + folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList();
        }
    }

    /** Refuses to go on if a file lies in the class's own folder and has changed since the class was generated. */
    static void requireFresh(Class<?> generated, List<Fingerprint> files) {
        CodeSource source = generated.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        if (location == null
                || !location.getProtocol().equals("file")
                || !location.getPath().endsWith("/")) {
            return;
        }
        // Class loaders differ in whether they escape their URLs, so URI's strict parser will not do.
        File classes = new File(URLDecoder.decode(location.getPath().replace("+", "%2B"), StandardCharsets.UTF_8));
        for (Fingerprint built : files) {
            File file = new File(classes, built.name);
            if (file.exists() && !built.equals(current(built.name, file.toPath()))) {
                throw new IllegalStateException(
                        built.name + " has changed since " + generated.getName()
                                + " was generated from it. Rebuild the project from clean, for example with: mvn clean package");
            }
        }
    }

    private static Fingerprint current(String name, Path file) {
        try {
            if (Files.isDirectory(file)) {
                return ofFolder(name, list(file, name));
            }
            try (InputStream content = Files.newInputStream(file)) {
                return ofFile(name, content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
