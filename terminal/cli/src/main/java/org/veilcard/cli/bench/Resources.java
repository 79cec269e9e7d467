package org.veilcard.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The templates and data files of this package. */
final class Resources {
  private Resources() {}

  /** Fills a template, escaping all that it inserts. */
  static String render(String template, Map<String, Object> view) {
    return Mustache.compiler()
        .withLoader(name -> new StringReader(text(name + ".mustache")))
        .compile(text(template + ".mustache"))
        .execute(view);
  }

  /** The lines of a CSV file under its heading, without its comments. */
  static List<NamedCsvRecord> table(String name) {
    try (CsvReader<NamedCsvRecord> csv =
        CsvReader.builder().commentStrategy(CommentStrategy.SKIP).ofNamedCsvRecord(text(name))) {
      return csv.stream().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(String name) {
    try (InputStream in = Objects.requireNonNull(Resources.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
