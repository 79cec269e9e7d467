package org.veilcard.ticketing.csv;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.veilcard.ticketing.PilotException;

/**
 * A CSV file as people save it: in any usual encoding, separated by commas, semicolons or tabs,
 * with a title above the header, empty rows and stray spaces.
 *
 * @param encoding what the bytes were read as
 */
public record Table(Charset encoding, List<Row> rows) {
  public static final Table EMPTY = new Table(StandardCharsets.UTF_8, List.of());

  private static final int MAX_MEGABYTES = 64;
  private static final int MAX_BYTES = MAX_MEGABYTES << 20;
  private static final int MAX_TITLE_ROWS = 20;
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};

  /** Reads a file whose header has the {@code required} columns, in any order and spelling. */
  public static Table read(Path file, String... required) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in, required);
    } catch (NoSuchFileException e) {
      throw new PilotException(file + " does not exist.", e);
    } catch (IOException e) {
      throw new PilotException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** As {@link #read(Path, String...)}; messages call the stream {@code file}. */
  public static Table read(String file, InputStream in, String... required) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new PilotException(file + " is larger than the limit of " + MAX_MEGABYTES + " MB.");
    }
    Charset encoding = Encodings.detect(file, bytes);
    String text = Encodings.decode(bytes, encoding);
    for (char separator : SEPARATORS) {
      Optional<List<Row>> rows = parse(file, text, separator, List.of(required));
      if (rows.isPresent()) {
        return new Table(encoding, rows.get());
      }
    }
    throw new PilotException(
        file
            + ", line 1: expected a header row with the columns "
            + String.join(", ", required)
            + ".");
  }

  /** Empty if this separator finds no header. */
  private static Optional<List<Row>> parse(
      String file, String text, char separator, List<String> required) throws IOException {
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    List<Row> rows = new ArrayList<>();
    Row.Header header = null;
    long line = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(Table::clean).toList();
        if (header == null) {
          List<String> names = columnNames(cells);
          if (names.containsAll(required)) {
            header = new Row.Header(file, separator, names, cells);
          } else if (line > MAX_TITLE_ROWS) {
            break;
          }
        } else if (!cells.stream().allMatch(String::isEmpty) && !cells.equals(header.asWritten())) {
          rows.add(new Row(header, line, cells));
        }
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      if (header != null) {
        throw new PilotException(
            file
                + ", line "
                + line
                + ": a quoted value is not closed, or has text after its quote.",
            e);
      }
    }
    return header == null ? Optional.empty() : Optional.of(rows);
  }

  private static String clean(String cell) {
    String text = cell.replace('\u00a0', ' ').replace("\u200b", "").replace("\ufeff", "").strip();
    return Spreadsheet.unguard(Normalizer.normalize(text, Normalizer.Form.NFC));
  }

  private static List<String> columnNames(List<String> cells) {
    return cells.stream().map(c -> c.toLowerCase(Locale.ROOT).replaceAll("[\\s-]+", "_")).toList();
  }
}
