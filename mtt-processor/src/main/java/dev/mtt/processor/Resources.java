package dev.mtt.processor;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** The user's files: class-path resources in a build, or plain files for a tool. Names use forward slashes. */
public interface Resources {
    /** Opens a file, or gives nothing if there is none of that name. */
    Optional<InputStream> open(String name) throws IOException;

    /** The full names of the files at any depth under a folder, sorted; or nothing if it is no folder. */
    Optional<List<String>> list(String folder) throws IOException;
}
