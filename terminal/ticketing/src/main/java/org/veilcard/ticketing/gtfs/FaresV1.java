package org.veilcard.ticketing.gtfs;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilcard.ticketing.csv.Row;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Price;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.Ticket;

/** Products from fare_attributes.txt and fare_rules.txt, where each fare is one ride. */
final class FaresV1 {
  private FaresV1() {}

  static Tariff read(Feed feed) {
    Stations stations =
        new Stations(feed, stop -> stop.has("zone_id") ? List.of(stop.text("zone_id")) : List.of());
    Map<String, List<Row>> rules = feed.rowsBy("fare_rules.txt", "fare_id");
    Map<String, Product> products = new LinkedHashMap<>();
    Notes notes = feed.notes();
    for (Row fare : feed.rows("fare_attributes.txt", "fare_id", "price", "currency_type")) {
      String id = fare.required("fare_id");
      Price price = Price.read(fare, "price", "currency_type");
      if (price.minorUnits() < 0) {
        throw fare.error("the price is negative");
      }
      // An empty value allows any number of transfers.
      if (fare.integerOr("transfers", 1) != 0) {
        notes.add(Limits.TRANSFERS, id);
      }
      Set<String> origins = new HashSet<>();
      for (Row rule : rules.getOrDefault(id, List.of())) {
        notes.addIfUsed(rule, Limits.ROUTES, id, "route_id");
        notes.addIfUsed(rule, Limits.DESTINATIONS, id, "destination_id", "contains_id");
        origins.add(rule.textOr("origin_id", rule.text("contains_id")));
      }
      Optional<Area> area = stations.area(origins);
      if (area.isEmpty()) {
        notes.add(Limits.NO_STATION, id);
      } else if (products.putIfAbsent(
              id, new Product(id, "Single ride " + id, new Ticket.Rides(1), area.get(), "", price))
          != null) {
        throw fare.error("fare_id " + id + " is listed twice");
      }
    }
    return new Tariff(stations.all(), List.copyOf(products.values()));
  }
}
