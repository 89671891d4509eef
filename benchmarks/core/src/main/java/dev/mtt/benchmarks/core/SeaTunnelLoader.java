package dev.mtt.benchmarks.core;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.apache.seatunnel.transform.sql.SQLTransformFactory;

/**
 * Loads SeaTunnel's transforms with the libraries that their jar bundles. Those have the same package names as the
 * newer versions that MTT uses, which come first on the class path. SeaTunnel's API stays shared.
 */
final class SeaTunnelLoader extends URLClassLoader {
    static final ClassLoader INSTANCE = new SeaTunnelLoader();

    private static final List<String> OWN_PACKAGES = List.of(
            "org.apache.seatunnel.transform.",
            "net.sf.jsqlparser.",
            "com.jayway.jsonpath.",
            "net.minidev.",
            "org.objectweb.asm.");

    private SeaTunnelLoader() {
        super(
                new URL[] {
                    SQLTransformFactory.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                },
                SeaTunnelLoader.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (OWN_PACKAGES.stream().noneMatch(name::startsWith)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }
}
