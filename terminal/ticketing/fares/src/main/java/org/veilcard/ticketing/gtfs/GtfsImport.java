package org.veilcard.ticketing.gtfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Tariff;

/**
 * What a GTFS feed gives a pilot.
 *
 * @param summary the rules that are not honoured and the assumptions made, a short line each
 * @param notes the same lines, naming every fare and station concerned
 */
public record GtfsImport(
    String operator, ZoneId timeZone, Tariff tariff, List<String> summary, List<String> notes) {
  /** Reads a zip or a folder. Fares v2 take precedence over v1, as the specification advises. */
  public static GtfsImport read(Path source) {
    return read(source, UTF_8);
  }

  /** As {@link #read(Path)}, for files in {@code encoding} that have no byte order mark. */
  public static GtfsImport read(Path source, Charset encoding) {
    try (Feed feed = new Feed(source, encoding)) {
      List<CsvRow> agencies = feed.rows("agency.txt", "agency_name", "agency_timezone");
      if (agencies.isEmpty()) {
        throw new PilotException(source + " names no agency in agency.txt.");
      }
      CsvRow agency = agencies.get(0);
      if (agencies.size() > 1) {
        feed.notes()
            .add(
                "Not honoured: limits to one of several agencies; pilot.json names the first",
                agency.required("agency_name"));
      }
      List<CsvRow> products =
          feed.rows("fare_products.txt", "fare_product_id", "amount", "currency");
      FeedFares fares =
          products.isEmpty() ? new FaresV1(feed).read() : new FaresV2(feed, products).read();
      ImportNotes notes = feed.notes();
      Tariff tariff = new TariffDraft(fares, notes).tariff();
      return new GtfsImport(
          agency.required("agency_name"),
          agency.parsed("agency_timezone", GtfsImport::timeZone),
          tariff,
          notes.summary(),
          notes.inFull());
    } catch (IOException | UncheckedIOException e) {
      throw new PilotException("Cannot read " + source + ": " + e.getMessage(), e);
    }
  }

  private static ZoneId timeZone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("is not a time zone such as Europe/Amsterdam", e);
    }
  }
}
