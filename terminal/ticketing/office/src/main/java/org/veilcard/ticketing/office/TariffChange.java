package org.veilcard.ticketing.office;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Listing;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;

/** What an edit of the tariff would do to the gates, riders and tickets that there are. */
final class TariffChange {
  private final Tariff before;
  private final Tariff after;
  private final Database database;
  private final Map<String, Station> stationsAfter;

  TariffChange(Tariff before, Tariff after, Database database) {
    this.before = before;
    this.after = after;
    this.database = database;
    stationsAfter = after.stations().stream().collect(toMap(Station::id, station -> station));
  }

  /** A gate whose station is gone would refuse every ticket that names a zone. */
  List<String> errors() {
    return database
        .list(
            Gates.Known.class,
            "SELECT name, station, suspended FROM gate WHERE key_hash IS NOT NULL ORDER BY name")
        .stream()
        .filter(gate -> !stationsAfter.containsKey(gate.station()))
        .filter(gate -> before.findStation(gate.station()).isPresent())
        .map(
            gate ->
                "%s no longer has the station \"%s\", where the gate %s stands. Put that id back, or revoke the gate first."
                    .formatted(Tariff.STATIONS, gate.station(), gate.name()))
        .toList();
  }

  /** What an operator may mean, but has to confirm. */
  List<String> objections(LocalDate today) {
    List<String> found = new ArrayList<>();
    shrunkTickets(today, found);
    strayStations(found);
    renamedProducts(today, found);
    renamedCategories(found);
    priceChanges(TariffChange::looksLikeASlip)
        .forEach(
            change ->
                found.add(
                    Tariff.PRODUCTS + ": a decimal point may have slipped in " + change + "."));
    return found;
  }

  /** Each price that differs, with its product, for the audit trail. */
  List<String> priceChanges() {
    return priceChanges((was, now) -> !was.equals(now));
  }

  private List<String> priceChanges(BiPredicate<Money, Money> matters) {
    Map<String, Money> earlier =
        before.products().stream().collect(toMap(Product::id, Product::price));
    List<String> changes = new ArrayList<>();
    for (Product product : after.products()) {
      Money was = earlier.get(product.id());
      if (was != null && matters.test(was, product.price())) {
        changes.add(
            "the price of \"%s\", from %s to %s".formatted(product.id(), was, product.price()));
      }
    }
    return changes;
  }

  private static boolean looksLikeASlip(Money was, Money now) {
    long less = Math.min(was.minorUnits(), now.minorUnits());
    return less > 0 && Math.max(was.minorUnits(), now.minorUnits()) / less >= 10;
  }

  private void shrunkTickets(LocalDate today, List<String> found) {
    String query = "SELECT DISTINCT zones FROM sale WHERE expiry >= ? ORDER BY zones";
    for (String zones : database.column(String.class, query, today.toString())) {
      Area area = Area.parse(zones);
      boolean validNowhere = after.stations().stream().noneMatch(area::covers);
      List<Station> lost =
          before.stations().stream()
              .filter(area::covers)
              .filter(
                  station ->
                      validNowhere
                          || !area.covers(stationsAfter.getOrDefault(station.id(), station)))
              .toList();
      if (!lost.isEmpty()) {
        found.add(
            "%s: tickets that were sold for %s would no longer be valid at %s."
                .formatted(Tariff.STATIONS, area.summary(), Listing.ofStations(lost)));
      }
    }
  }

  /** A mistyped zone takes a station out of a product's area, and into one that nothing names. */
  private void strayStations(List<String> found) {
    Set<String> named =
        after.products().stream().flatMap(p -> p.area().zones().stream()).collect(toSet());
    Set<String> existing =
        before.stations().stream().flatMap(s -> s.zones().stream()).collect(toSet());
    Predicate<String> isStray = zone -> !named.contains(zone) && !existing.contains(zone);
    for (Station old : before.stations()) {
      Station now = stationsAfter.getOrDefault(old.id(), old);
      List<String> left =
          old.zones().stream()
              .filter(named::contains)
              .filter(z -> !now.zones().contains(z))
              .toList();
      List<String> stray = now.zones().stream().filter(isStray).toList();
      if (!left.isEmpty() && (now.zones().isEmpty() || !stray.isEmpty())) {
        found.add(
            "%s: %s would leave zone %s for %s."
                .formatted(
                    Tariff.STATIONS,
                    now.label(),
                    String.join("|", left),
                    stray.isEmpty()
                        ? "none"
                        : "\"" + String.join("|", stray) + "\", which no product names"));
      }
    }
  }

  /** The books would show two products, and a list of riders that is run again would sell both. */
  private void renamedProducts(LocalDate today, List<String> found) {
    Set<String> sold =
        Set.copyOf(
            database.column(
                String.class,
                "SELECT DISTINCT product FROM sale WHERE expiry >= ?",
                today.toString()));
    List<Product> added = missingFrom(before, after);
    for (Product old : missingFrom(after, before)) {
      added.stream()
          .filter(p -> sold.contains(old.id()) && p.ticket().equals(old.ticket()))
          .filter(p -> p.area().equals(old.area()) && p.category().equals(old.category()))
          .findFirst()
          .ifPresent(
              twin ->
                  found.add(
                      "%s: the id \"%s\", under which tickets were sold, seems to have become \"%s\"."
                          .formatted(Tariff.PRODUCTS, old.id(), twin.id())));
    }
  }

  private static List<Product> missingFrom(Tariff lacking, Tariff having) {
    Set<String> ids = lacking.products().stream().map(Product::id).collect(toSet());
    return having.products().stream().filter(product -> !ids.contains(product.id())).toList();
  }

  private void renamedCategories(List<String> found) {
    List<String> was = before.categories();
    List<String> now = after.categories();
    if (was.containsAll(now)) {
      return;
    }
    for (String held :
        database.column(String.class, "SELECT DISTINCT category FROM rider ORDER BY category")) {
      if (was.contains(held) && !now.contains(held)) {
        found.add(
            "%s: riders have the category \"%s\", which no product would be for. There would be: %s."
                .formatted(Tariff.PRODUCTS, held, Listing.ofFirstFew(now)));
      }
    }
  }
}
