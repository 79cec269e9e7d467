package org.veilcard.ticketing.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.veilcard.ticketing.PilotFiles;

/** Text files on their way to a gate, by name, so that keys travel in their own formats. */
public record KeyFiles(Map<String, String> files) {
  public KeyFiles {
    if (!files.keySet().stream().allMatch(KeyFiles::isPlainName)) {
      throw new IllegalArgumentException("a key file has a name that is not plain");
    }
    files = new TreeMap<>(files);
  }

  private static boolean isPlainName(String name) {
    return name.matches("\\w[\\w.-]*");
  }

  public static KeyFiles of(List<Path> paths) {
    Map<String, String> files = new HashMap<>();
    for (Path path : paths) {
      String name = String.valueOf(path.getFileName());
      if (isPlainName(name)) {
        files.put(name, new String(PilotFiles.read(path), UTF_8));
      }
    }
    return new KeyFiles(files);
  }

  /** Writes the files to {@code scratch} for as long as {@code reader} needs that folder. */
  public <T> T read(Path scratch, Function<Path, T> reader) {
    PilotFiles.delete(scratch);
    PilotFiles.createFolder(scratch);
    try {
      files.forEach((name, text) -> PilotFiles.write(scratch.resolve(name), text.getBytes(UTF_8)));
      return reader.apply(scratch);
    } finally {
      PilotFiles.delete(scratch);
    }
  }
}
