package org.veilcard.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.TextFiles;

/**
 * A CSV file as people save it: separated by commas, semicolons, tabs or bars, with a title above
 * the header, empty rows and stray spaces. Every refusal is a {@link BadInputException} that names
 * the file.
 */
public final class CsvFile {
  /** The largest file that is read. */
  public static final int MAX_BYTES = 64 << 20;

  private static final int MAX_ROW_CHARS = 1 << 20;
  private static final int MAX_TITLE_ROWS = 20;
  private static final int HEAD_CHARS = 1 << 16;
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};

  /** A line that only sets the table off from the text around it. */
  private static final Pattern RULER = Pattern.compile("[`=_-]{3,}");

  /** Opens a file's bytes. */
  public interface Source {
    InputStream open() throws IOException;
  }

  private final String name;
  private final Source source;
  private final Charset encoding;
  private final boolean comments;
  private final boolean decimalPoints;

  private CsvFile(
      String name, Source source, Charset encoding, boolean comments, boolean decimalPoints) {
    this.name = name;
    this.source = source;
    this.encoding = encoding;
    this.comments = comments;
    this.decimalPoints = decimalPoints;
  }

  /** A file that is in {@code encoding}, unless it has a byte order mark. */
  public static CsvFile of(Path file, Charset encoding) {
    return of(
        file.toString(),
        () -> {
          requireWithinLimit(file.toString(), Files.size(file));
          return Files.newInputStream(file);
        },
        encoding);
  }

  /** Text that messages call {@code name}. */
  public static CsvFile of(String name, String text) {
    return of(name, () -> new ByteArrayInputStream(text.getBytes(UTF_8)), UTF_8);
  }

  /** Bytes that messages call {@code name}. */
  public static CsvFile of(String name, Source source, Charset encoding) {
    return new CsvFile(name, source, encoding, false, false);
  }

  /** Refuses a file by its size, before it is read. */
  public static void requireWithinLimit(String name, long bytes) {
    if (bytes > MAX_BYTES) {
      throw new BadInputException(
          name + " is larger than the limit of " + (MAX_BYTES >> 20) + " MB.");
    }
  }

  /** This file, without the rows that start with {@code #}. */
  public CsvFile withComments() {
    return new CsvFile(name, source, encoding, true, decimalPoints);
  }

  /** This file, of a format in which 1.250 is never a thousand as long as commas separate. */
  public CsvFile withDecimalPoints() {
    return new CsvFile(name, source, encoding, comments, true);
  }

  /** The rows below a header that has the {@code required} columns, in any order and case. */
  public List<CsvRow> rows(String... required) {
    List<CsvRow> rows = new ArrayList<>();
    forEachRow(rows::add, required);
    return rows;
  }

  /** As {@link #rows}, with one row in memory at a time. */
  public void forEachRow(Consumer<CsvRow> action, String... required) {
    try (InputStream bytes =
            BoundedInputStream.builder()
                .setInputStream(source.open())
                .setMaxCount(MAX_BYTES + 1L)
                .setOnMaxCount((limit, count) -> requireWithinLimit(name, count))
                .get();
        Reader text = new BufferedReader(TextFiles.reader(bytes, encoding))) {
      text.mark(HEAD_CHARS + 1);
      char[] head = new char[HEAD_CHARS];
      int length = IOUtils.read(text, head);
      text.reset();
      read(text, header(new String(head, 0, length), List.of(required)), action);
    } catch (CharacterCodingException e) {
      throw new BadInputException(name + " " + TextFiles.complaint(encoding) + ".", e);
    } catch (NoSuchFileException e) {
      throw new BadInputException(name + " does not exist.", e);
    } catch (IOException e) {
      throw new BadInputException("Cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** The first row that has the required columns, under the first separator that gives one. */
  private CsvHeader header(String head, List<String> required) throws IOException {
    if (head.indexOf(0) >= 0) {
      throw new CharacterCodingException();
    }
    for (char separator : SEPARATORS) {
      try (CSVParser parser = format(separator).parse(new StringReader(head))) {
        for (CSVRecord record : parser) {
          List<String> names = CsvHeader.columnNames(cells(record));
          if (names.containsAll(required)) {
            boolean pointIsDecimal = decimalPoints && separator == ',';
            return new CsvHeader(name, separator, pointIsDecimal, record.getRecordNumber(), names);
          }
          if (record.getRecordNumber() > MAX_TITLE_ROWS && !comments) {
            break;
          }
        }
      } catch (UncheckedIOException wrongSeparator) {
        // Quoted cells make sense only between their own separators, so try the next.
      }
    }
    throw new BadInputException(
        "%s, line 1: expected a header row with the columns %s."
            .formatted(name, String.join(", ", required)));
  }

  private void read(Reader text, CsvHeader header, Consumer<CsvRow> action) throws IOException {
    RowLimit limited = new RowLimit(text);
    try (CSVParser parser = format(header.separator()).parse(limited)) {
      Iterator<CSVRecord> records = parser.iterator();
      for (long line = 1; hasNext(records, line); line = parser.getCurrentLineNumber() + 1) {
        CSVRecord record = records.next();
        limited.startRow();
        List<String> cells = cells(record);
        if (record.getRecordNumber() > header.record() && isData(cells, header)) {
          // The parser passes over comments, so the record may start below the last one's end.
          action.accept(new CsvRow(header, line + commentLines(record), cells));
        }
      }
    }
  }

  private boolean hasNext(Iterator<CSVRecord> records, long line) throws IOException {
    try {
      return records.hasNext();
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw new BadInputException(
            "%s, line %d: a quoted value is not closed, or has text after its quote."
                .formatted(name, line),
            e);
      }
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private static long commentLines(CSVRecord record) {
    return record.hasComment() ? record.getComment().split("\n", -1).length : 0;
  }

  private boolean isData(List<String> cells, CsvHeader header) {
    return !cells.stream().allMatch(String::isEmpty)
        && !(cells.size() == 1 && RULER.matcher(cells.get(0)).matches())
        && !header.isRepeatedIn(cells)
        && !(comments && cells.get(0).startsWith("#"));
  }

  private CSVFormat format(char separator) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .setCommentMarker(comments ? Character.valueOf('#') : null)
        .get();
  }

  private static List<String> cells(CSVRecord record) {
    return record.stream().map(CsvFile::clean).toList();
  }

  /** Drops what nobody sees: zero-width spaces, stray byte order marks, DOS's end-of-file mark. */
  private static String clean(String cell) {
    String text =
        cell.replace('\u00a0', ' ')
            .replace("\u200b", "")
            .replace("\ufeff", "")
            .replace("\u001a", "")
            .strip();
    return Spreadsheet.unguard(Normalizer.normalize(text, Normalizer.Form.NFC));
  }

  /** Stops a quote that is never closed from drawing the rest of a large file into memory. */
  private static final class RowLimit extends ProxyReader {
    private int chars;

    RowLimit(Reader text) {
      super(text);
    }

    void startRow() {
      chars = 0;
    }

    @Override
    protected void afterRead(int count) throws IOException {
      chars += count;
      if (chars > MAX_ROW_CHARS) {
        throw new CSVException("The row does not end");
      }
    }
  }
}
