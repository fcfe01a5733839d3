package io.github.cameltransform.cli;

import io.github.cameltransform.settings.YamlSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** Reads a properties file. */
final class PropertiesFile {
    private PropertiesFile() {}

    static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try (InputStream bytes = Files.newInputStream(file)) {
            properties.load(
                    new StringReader(YamlSettings.decode(file.toString(), bytes).content()));
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "read", file, failure);
        } catch (IllegalArgumentException badEscape) {
            throw new Stop(Stop.WRONG_CALL, "cannot read " + file + ": write each backslash twice");
        }
        Map<String, String> read = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> read.put(name, properties.getProperty(name)));
        return read;
    }
}
