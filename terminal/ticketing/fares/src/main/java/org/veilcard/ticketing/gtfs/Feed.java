package org.veilcard.ticketing.gtfs;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;

/** The files of a GTFS feed, in a folder or a zip, and the notes made while reading them. */
final class Feed implements AutoCloseable {
  private static final String STOPS = "stops.txt";

  private final Charset encoding;
  private final Notes notes = new Notes();
  private final @Nullable FileSystem zip;
  private final Map<String, Path> files = new HashMap<>();

  Feed(Path source, Charset encoding) throws IOException {
    if (!Files.exists(source)) {
      throw new PilotException(source + " does not exist.");
    }
    this.encoding = encoding;
    zip = Files.isDirectory(source) ? null : openZip(source);
    // Zipping a folder puts the feed one level down, and a spreadsheet may rename .txt to .csv.
    try (Stream<Path> tree = Files.walk(zip == null ? source.toRealPath() : zip.getPath("/"), 2)) {
      List<Path> all = tree.filter(Files::isRegularFile).sorted().toList();
      all.stream()
          .filter(file -> name(file).equals(STOPS))
          .min(Comparator.comparingInt(Path::getNameCount))
          .ifPresent(
              stops ->
                  all.stream()
                      .filter(file -> Objects.equals(file.getParent(), stops.getParent()))
                      .forEach(file -> files.put(name(file), file)));
    }
    if (files.isEmpty()) {
      close();
      throw new PilotException(source + " is not a GTFS feed: it has no " + STOPS + ".");
    }
  }

  private static FileSystem openZip(Path source) throws IOException {
    try {
      return FileSystems.newFileSystem(source);
    } catch (ZipException | ProviderNotFoundException e) {
      throw new PilotException(source + " is neither a folder nor a whole zip file.", e);
    }
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName())
        .toLowerCase(Locale.ROOT)
        .replaceFirst("\\.csv$", ".txt");
  }

  Notes notes() {
    return notes;
  }

  /** The rows of a file; none if the feed lacks it. */
  List<CsvRow> rows(String name, String... required) {
    Path file = files.get(name);
    if (file == null) {
      return List.of();
    }
    try {
      List<CsvRow> rows =
          Files.size(file) == 0
              ? List.of()
              : CsvFile.of(name, () -> Files.newInputStream(file), encoding)
                  .withDecimalPoints()
                  .rows(required);
      if (rows.isEmpty()) {
        notes.add("Files without rows", name);
      }
      return rows;
    } catch (IOException e) {
      throw new PilotException("Cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** The rows of a file, by their value in {@code key}. */
  Map<String, List<CsvRow>> rowsBy(String name, String key) {
    return rows(name, key).stream().collect(Collectors.groupingBy(row -> row.required(key)));
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }
}
