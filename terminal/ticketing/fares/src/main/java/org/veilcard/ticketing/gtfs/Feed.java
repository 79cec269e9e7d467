package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;

/** The files of a GTFS feed, in a folder or a zip, and the notes made while reading them. */
final class Feed implements AutoCloseable {
  private static final String STOPS = "stops.txt";

  /** A file, by its path in the folder or the zip. */
  record Member(String path, long size, CsvFile.Source bytes) {
    Member {
      path = path.replace('\\', '/');
    }

    String folder() {
      return path.substring(0, path.lastIndexOf('/') + 1);
    }

    long depth() {
      return path.chars().filter(c -> c == '/').count();
    }

    /** A spreadsheet may rename .txt to .csv. */
    String name() {
      return path.substring(folder().length())
          .toLowerCase(Locale.ROOT)
          .replaceFirst("(\\.txt)?\\.csv$", ".txt");
    }
  }

  private final Charset encoding;
  private final ImportNotes notes = new ImportNotes();
  private final @Nullable FeedArchive zip;
  private final Map<String, List<Member>> files = new HashMap<>();

  Feed(Path source, Charset encoding) throws IOException {
    if (!Files.exists(source)) {
      throw new PilotException(source + " does not exist.");
    }
    this.encoding = encoding;
    zip = Files.isDirectory(source) ? null : new FeedArchive(source);
    List<Member> all = zip == null ? members(source.toRealPath()) : zip.members();
    List<String> folders = foldersWithStops(all);
    if (folders.size() != 1) {
      close();
      throw new PilotException(
          folders.isEmpty()
              ? source + " is not a GTFS feed: it has no " + STOPS + "."
              : source + " holds several feeds: " + String.join(", ", folders) + ". Give one.");
    }
    files.putAll(
        all.stream()
            .filter(file -> file.folder().equals(folders.get(0)))
            .collect(groupingBy(Member::name)));
  }

  private static List<Member> members(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder, 2)) {
      return tree.filter(Files::isRegularFile)
          .map(
              file ->
                  new Member(
                      folder.relativize(file).toString(),
                      file.toFile().length(),
                      () -> Files.newInputStream(file)))
          .toList();
    }
  }

  /** The topmost ones. Zipping a folder puts the feed below the top. */
  private static List<String> foldersWithStops(List<Member> all) {
    List<Member> stops =
        all.stream()
            .filter(file -> file.name().equals(STOPS))
            .sorted(Comparator.comparingLong(Member::depth).thenComparing(Member::path))
            .toList();
    return stops.stream()
        .filter(file -> file.depth() == stops.get(0).depth())
        .map(Member::folder)
        .distinct()
        .toList();
  }

  ImportNotes notes() {
    return notes;
  }

  /** The rows of a file; none if the feed lacks it. */
  List<CsvRow> rows(String name, String... required) {
    List<Member> found = files.getOrDefault(name, List.of());
    if (found.isEmpty()) {
      return List.of();
    }
    if (found.size() > 1) {
      throw new PilotException(
          "The feed has both %s and %s. Remove one."
              .formatted(found.get(0).path(), found.get(1).path()));
    }
    Member file = found.get(0);
    CsvFile.requireWithinLimit(name, file.size());
    List<CsvRow> rows =
        file.size() == 0
            ? List.of()
            : CsvFile.of(name, file.bytes(), encoding).withDecimalPoints().rows(required);
    if (rows.isEmpty()) {
      notes.add("Files without rows", name);
    }
    return rows;
  }

  /** The ids in a column of these rows. */
  FeedIds ids(List<CsvRow> rows, String column) {
    return new FeedIds(rows.stream().map(row -> row.text(column)).toList(), notes);
  }

  /** The rows of a file, by the id that they refer to in {@code key}. */
  Map<String, List<CsvRow>> rowsBy(String name, String key, FeedIds ids) {
    return rows(name, key).stream().collect(groupingBy(row -> ids.resolve(row.required(key))));
  }

  /** The rows of a file that defines ids, by those ids as the rows that use them spell them. */
  Map<String, List<CsvRow>> definitions(String name, String key, List<CsvRow> users) {
    List<CsvRow> rows = rows(name, key);
    FeedIds defined = ids(rows, key);
    Map<String, List<CsvRow>> byId = rows.stream().collect(groupingBy(row -> row.required(key)));
    return users.stream()
        .map(row -> row.text(key))
        .distinct()
        .collect(toMap(id -> id, id -> byId.getOrDefault(defined.match(id), List.of())));
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }
}
