package org.veilcard.simulator.internal.multos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** C files by their paths below {@code card-multos}: the card in src, the stand-in in host. */
record Sources(SortedMap<String, String> files) {
  private static final String LANDMARK = "host/card.c";

  /** The copy that the build puts beside this class. */
  static Sources bundled() throws IOException {
    URL landmark = Sources.class.getResource("sources/" + LANDMARK);
    if (landmark == null) {
      throw new IOException("This build lacks the MULTOS card's sources. Build it with Maven.");
    }
    if (landmark.openConnection() instanceof JarURLConnection jar) {
      return readJar(jar);
    }
    try {
      return readFolder(Path.of(landmark.toURI()).resolveSibling("..").normalize());
    } catch (URISyntaxException e) {
      throw new IOException("Cannot read " + landmark, e);
    }
  }

  static Sources readFolder(Path root) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(path -> path.toString().matches(".*\\.[ch]")).toList()) {
        files.put(root.relativize(file).toString().replace('\\', '/'), Files.readString(file));
      }
    }
    return new Sources(files);
  }

  private static Sources readJar(JarURLConnection connection) throws IOException {
    String root = connection.getEntryName().replace(LANDMARK, "");
    SortedMap<String, String> files = new TreeMap<>();
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith(root) && !entry.isDirectory()) {
          try (InputStream in = jar.getInputStream(entry)) {
            files.put(
                entry.getName().substring(root.length()), new String(in.readAllBytes(), UTF_8));
          }
        }
      }
    }
    return new Sources(files);
  }

  /** The files to compile in a folder and below it. */
  List<String> units(String folder) {
    return files.keySet().stream()
        .filter(name -> name.startsWith(folder + "/") && name.endsWith(".c"))
        .toList();
  }

  void writeTo(Path root) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      Files.createDirectories(path.resolveSibling(".").normalize());
      Files.writeString(path, file.getValue());
    }
  }
}
