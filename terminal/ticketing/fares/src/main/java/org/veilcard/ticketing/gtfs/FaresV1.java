package org.veilcard.ticketing.gtfs;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.gtfs.FeedFare.FreeTransfers;

/**
 * Products from fare_attributes.txt and fare_rules.txt, where each fare is one ride. Prices by
 * category come from fare_rider_categories.txt, an extension that GTFS+ defines.
 */
final class FaresV1 {
  private static final String FARE = "fare_id";
  private static final String CATEGORY = "rider_category_id";
  private static final int ANY_NUMBER = -1;

  private final ImportNotes notes;
  private final FeedStations stations;
  private final FeedIds zoneIds;
  private final List<CsvRow> attributes;
  private final Map<String, List<CsvRow>> rules;
  private final Map<String, List<CsvRow>> concessions;
  private final Map<String, List<CsvRow>> categories;
  private final Map<String, FeedFare> fares = new LinkedHashMap<>();

  FaresV1(Feed feed) {
    notes = feed.notes();
    stations =
        new FeedStations(
            feed.rows("stops.txt", "stop_id"),
            stop -> stop.has("zone_id") ? List.of(stop.text("zone_id")) : List.of(),
            notes);
    zoneIds = new FeedIds(stations.zoneIds(), notes);
    attributes = feed.rows("fare_attributes.txt", FARE, "price", "currency_type");
    FeedIds fareIds = feed.ids(attributes, FARE);
    rules = feed.rowsBy("fare_rules.txt", FARE, fareIds);
    concessions = feed.rowsBy("fare_rider_categories.txt", FARE, fareIds);
    List<CsvRow> allConcessions = concessions.values().stream().flatMap(List::stream).toList();
    categories = feed.definitions("rider_categories.txt", CATEGORY, allConcessions);
  }

  FeedFares read() {
    for (CsvRow fare : attributes) {
      String id = fare.required(FARE);
      Money price = Money.read(fare, "price", "currency_type");
      Set<String> origins = origins(id);
      BitSet valid =
          origins.isEmpty() || origins.contains("") ? stations.everywhere() : new BitSet();
      origins.forEach(zone -> valid.or(stations.in(zone)));
      if (valid.isEmpty()) {
        notes.add(Unhonoured.NO_STATION, id);
        continue;
      }
      Area area = stations.area(valid, origins);
      List<FreeTransfers> transfers = transfers(fare, valid);
      add(fare, id, area, "", price, transfers);
      for (CsvRow row : concessions.getOrDefault(id, List.of())) {
        add(row, id, area, category(row), Money.readIn(price.currency(), row, "price"), transfers);
      }
    }
    return new FeedFares(stations, List.copyOf(fares.values()));
  }

  /** The zones in which the fare's journeys may start. An empty one stands for any. */
  private Set<String> origins(String fare) {
    Set<String> origins = new LinkedHashSet<>();
    for (CsvRow rule : rules.getOrDefault(fare, List.of())) {
      notes.addIfUsed(rule, Unhonoured.ROUTES, fare, "route_id");
      notes.addIfUsed(rule, Unhonoured.DESTINATIONS, fare, "destination_id", "contains_id");
      origins.add(zoneIds.resolve(rule.textOr("origin_id", rule.text("contains_id"))));
    }
    return origins;
  }

  /** An empty value allows any number of transfers. A feed without the column has promised none. */
  private List<FreeTransfers> transfers(CsvRow fare, BitSet valid) {
    int count = fare.hasColumn("transfers") ? fare.integerOr("transfers", ANY_NUMBER) : 0;
    return FreeTransfers.of(
            valid, count, fare.integerOr("transfer_duration", 0), fare.text(FARE), notes)
        .stream()
        .toList();
  }

  /** The identifiers are numbers, so the description serves staff better. */
  private String category(CsvRow concession) {
    String id = concession.required(CATEGORY);
    return categories.getOrDefault(id, List.of()).stream()
        .map(row -> row.textOr("rider_category_description", id))
        .findFirst()
        .orElse(id);
  }

  private void add(
      CsvRow row,
      String fare,
      Area area,
      String category,
      Money price,
      List<FreeTransfers> transfers) {
    if (price.minorUnits() < 0) {
      throw row.error("the price is negative");
    }
    String id = fare + (category.isEmpty() ? "" : "/" + category);
    Product ride = new Product(id, "Single ride " + id, new Ticket.Rides(1), area, category, price);
    FeedFare earlier = fares.get(id);
    if (earlier != null) {
      notes.add("Fares listed twice, of which the dearest counts", id);
    }
    if (earlier == null || earlier.product().price().minorUnits() < price.minorUnits()) {
      fares.put(id, new FeedFare(ride, true, transfers));
    }
  }
}
