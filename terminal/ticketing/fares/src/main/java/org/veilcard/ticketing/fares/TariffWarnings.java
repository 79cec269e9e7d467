package org.veilcard.ticketing.fares;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What may be meant in a tariff, and more often is a slip that costs money or shuts riders out. */
public final class TariffWarnings {
  private static final Comparator<Product> BY_PRICE =
      Comparator.comparingLong(product -> product.price().minorUnits());

  /** Products of one kind give a rider the same, so only their prices differ. */
  private record Kind(Ticket ticket, String currency, BitSet stations) {}

  private final Tariff tariff;
  private final Coverage coverage;
  private final Map<Kind, List<Product>> kinds;

  public TariffWarnings(Tariff tariff) {
    this.tariff = tariff;
    coverage = new Coverage(tariff.stations());
    kinds =
        tariff.products().stream()
            .collect(
                groupingBy(
                    p -> new Kind(p.ticket(), p.price().currency(), coverage.of(p.area())),
                    LinkedHashMap::new,
                    Collectors.toList()));
  }

  /** One line for each cause. */
  public List<String> all() {
    List<String> lines = new ArrayList<>();
    add(lines, "No product is valid at these stations", labels(stationsWithoutProduct()));
    add(
        lines,
        "Only products for a category are valid at these stations",
        labels(stationsOnlyForCategories()));
    add(lines, "No product names these zones", zonesWithoutProduct());
    add(
        lines,
        "Anyone may buy these, though another product costs more for the same ticket and zones",
        ids(undercutting()));
    add(
        lines,
        "Anyone may buy these, and use them wherever a dearer product of fewer zones is valid",
        ids(undercuttingSmallerAreas()));
    add(
        lines,
        "Transfers are given for these zones, but no ride is sold for just them",
        idleTransfers());
    return lines;
  }

  public List<Station> stationsWithoutProduct() {
    return coverage.outside(tariff.products());
  }

  public List<Station> stationsOnlyForCategories() {
    BitSet stations = coverage.ofAny(tariff.products());
    stations.andNot(coverage.ofAny(tariff.products().stream().filter(Product::isForAll).toList()));
    return coverage.stations(stations);
  }

  /** The products for everyone that cost less than another with the same ticket and stations. */
  public List<Product> undercutting() {
    List<Product> cheaper = new ArrayList<>();
    for (List<Product> rivals : kinds.values()) {
      Product dearest = rivals.stream().max(BY_PRICE).orElseThrow();
      rivals.stream()
          .filter(product -> product.isForAll() && BY_PRICE.compare(product, dearest) < 0)
          .forEach(cheaper::add);
    }
    return cheaper;
  }

  /**
   * The products for everyone that cost less than one which is valid at only some of their
   * stations.
   */
  public List<Product> undercuttingSmallerAreas() {
    List<Product> cheaper = new ArrayList<>();
    kinds.forEach(
        (kind, products) -> {
          long dearest =
              kinds.entrySet().stream()
                  .filter(other -> isSmaller(other.getKey(), kind))
                  .flatMap(other -> other.getValue().stream())
                  .mapToLong(product -> product.price().minorUnits())
                  .max()
                  .orElse(0);
          products.stream()
              .filter(product -> product.isForAll() && product.price().minorUnits() < dearest)
              .forEach(cheaper::add);
        });
    return cheaper;
  }

  private static boolean isSmaller(Kind small, Kind large) {
    return small.ticket().equals(large.ticket())
        && small.currency().equals(large.currency())
        && !small.stations().equals(large.stations())
        && Coverage.contains(large.stations(), small.stations());
  }

  /** None if all products are for all zones, as the zones then mean nothing. */
  private List<String> zonesWithoutProduct() {
    Set<String> named =
        tariff.products().stream().flatMap(p -> p.area().zones().stream()).collect(toSet());
    return tariff.stations().stream()
        .flatMap(station -> station.zones().stream())
        .filter(zone -> !named.isEmpty() && !named.contains(zone))
        .distinct()
        .toList();
  }

  private List<String> idleTransfers() {
    Set<Area> sold =
        tariff.products().stream().filter(p -> !p.isPass()).map(Product::area).collect(toSet());
    return tariff.transfers().stream()
        .map(TransferRule::ride)
        .filter(area -> !sold.contains(area))
        .map(Area::toString)
        .toList();
  }

  private static List<String> labels(List<Station> stations) {
    return stations.stream().map(Station::label).toList();
  }

  private static List<String> ids(List<Product> products) {
    return products.stream().map(Product::id).toList();
  }

  private static void add(List<String> lines, String cause, Collection<String> subjects) {
    if (!subjects.isEmpty()) {
      lines.add(cause + ": " + Listing.ofFirstFew(subjects) + ".");
    }
  }
}
