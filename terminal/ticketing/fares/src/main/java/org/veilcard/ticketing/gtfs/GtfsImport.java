package org.veilcard.ticketing.gtfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Period;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.Ticket;

/**
 * What a GTFS feed gives a pilot.
 *
 * @param summary the rules that are not honoured and the assumptions made, a short line each
 * @param notes the same lines, naming every fare and station concerned
 */
public record GtfsImport(
    String operator, ZoneId timeZone, Tariff tariff, List<String> summary, List<String> notes) {
  private static final int RIDES_IN_A_MONTH_PASS = 40;
  private static final int RIDE_AREAS_AT_FULL_SPEED = 1;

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
      Tariff tariff =
          products.isEmpty() ? new FaresV1(feed).read() : new FaresV2(feed).read(products);
      Notes notes = feed.notes();
      tariff = withPassAndRide(tariff, notes);
      noteCrowdedStations(tariff, notes);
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

  /** Adds a product of each kind that the feed lacks, so that the pilot can try both. */
  private static Tariff withPassAndRide(Tariff tariff, Notes notes) {
    List<Product> products = new ArrayList<>(tariff.products());
    Money single =
        products.stream()
            .filter(
                product ->
                    product.ticket().equals(new Ticket.Rides(1)) && product.category().isEmpty())
            .map(Product::price)
            .filter(price -> price.minorUnits() > 0)
            .min(Comparator.comparingLong(Money::minorUnits))
            .orElse(new Money(0, products.isEmpty() ? "XXX" : products.get(0).price().currency()));
    List<Product> starters =
        List.of(
            new Product(
                "pilot-ride", "Single ride", new Ticket.Rides(1), Area.EVERYWHERE, "", single),
            new Product(
                "pilot-pass",
                "Month pass",
                new Ticket.Pass(Period.MONTH),
                Area.EVERYWHERE,
                "",
                single.times(RIDES_IN_A_MONTH_PASS)));
    for (Product starter : starters) {
      if (products.stream().noneMatch(product -> product.isPass() == starter.isPass())) {
        products.add(starter);
        notes.add("Added, as the feed has no product of the kind; set the price", starter.id());
      }
    }
    return new Tariff(tariff.stations(), products, List.of());
  }

  private static void noteCrowdedStations(Tariff tariff, Notes notes) {
    List<Area> areas =
        tariff.products().stream().filter(p -> !p.isPass()).map(Product::area).distinct().toList();
    for (Station station : tariff.stations()) {
      if (areas.stream().filter(area -> area.covers(station)).count() > RIDE_AREAS_AT_FULL_SPEED) {
        notes.add(
            "Slower taps if rides for all the areas that overlap here are sold", station.id());
      }
    }
  }
}
