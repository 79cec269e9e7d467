package org.veilcard.ticketing.gtfs;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.Ticket;

/**
 * Products from fare_attributes.txt and fare_rules.txt, where each fare is one ride. Prices by
 * category come from fare_rider_categories.txt, an extension that GTFS+ defines.
 */
final class FaresV1 {
  private static final String FARE = "fare_id";
  private static final String CATEGORY = "rider_category_id";

  private final Feed feed;
  private final Notes notes;
  private final Stations stations;
  private final Map<String, List<CsvRow>> rules;
  private final Map<String, List<CsvRow>> concessions;
  private final Map<String, List<CsvRow>> categories;
  private final Map<String, Product> products = new LinkedHashMap<>();

  FaresV1(Feed feed) {
    this.feed = feed;
    notes = feed.notes();
    stations =
        new Stations(feed, stop -> stop.has("zone_id") ? List.of(stop.text("zone_id")) : List.of());
    rules = feed.rowsBy("fare_rules.txt", FARE);
    concessions = feed.rowsBy("fare_rider_categories.txt", FARE);
    categories = feed.rowsBy("rider_categories.txt", CATEGORY);
  }

  Tariff read() {
    for (CsvRow fare : feed.rows("fare_attributes.txt", FARE, "price", "currency_type")) {
      String id = fare.required(FARE);
      Money price = Money.read(fare, "price", "currency_type");
      // An empty value allows any number of transfers.
      if (fare.integerOr("transfers", 1) != 0) {
        notes.add(Limits.TRANSFERS, id);
      }
      Optional<Area> area = area(id);
      if (area.isEmpty()) {
        notes.add(Limits.NO_STATION, id);
        continue;
      }
      add(fare, area.get(), "", price);
      for (CsvRow row : concessions.getOrDefault(id, List.of())) {
        add(row, area.get(), category(row), Money.readIn(price.currency(), row, "price"));
      }
    }
    return new Tariff(stations.all(), List.copyOf(products.values()), List.of());
  }

  private Optional<Area> area(String fare) {
    Set<String> origins = new HashSet<>();
    for (CsvRow rule : rules.getOrDefault(fare, List.of())) {
      notes.addIfUsed(rule, Limits.ROUTES, fare, "route_id");
      notes.addIfUsed(rule, Limits.DESTINATIONS, fare, "destination_id", "contains_id");
      origins.add(rule.textOr("origin_id", rule.text("contains_id")));
    }
    return stations.area(origins);
  }

  /** The identifiers are numbers, so the description serves staff better. */
  private String category(CsvRow concession) {
    String id = concession.required(CATEGORY);
    return categories.getOrDefault(id, List.of()).stream()
        .map(row -> row.textOr("rider_category_description", id))
        .findFirst()
        .orElse(id);
  }

  private void add(CsvRow row, Area area, String category, Money price) {
    if (price.minorUnits() < 0) {
      throw row.error("the price is negative");
    }
    String id = row.text(FARE) + (category.isEmpty() ? "" : "/" + category);
    Product ride = new Product(id, "Single ride " + id, new Ticket.Rides(1), area, category, price);
    if (products.putIfAbsent(id, ride) != null) {
      notes.add("Fares listed twice, of which the first counts", id);
    }
  }
}
