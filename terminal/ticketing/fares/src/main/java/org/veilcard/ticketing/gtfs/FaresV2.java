package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.gtfs.LegRules.Leg;

/** Products from fare_products.txt, with their areas from fare_leg_rules.txt. */
final class FaresV2 {
  private static final String PRODUCT = "fare_product_id";
  private static final String CATEGORY = "rider_category_id";
  private static final String MEDIUM = "fare_media_id";
  private static final String AREA = "area_id";
  private static final int TRANSIT_CARD = 2;
  private static final Comparator<CsvRow> BY_PRICE =
      Comparator.comparingLong(row -> price(row).minorUnits());

  /** What a product gives, and the most that it costs any rider. */
  private record Worth(Ticket ticket, long price) {}

  private final ImportNotes notes;
  private final Map<String, List<CsvRow>> products;
  private final Map<String, Worth> worths = new HashMap<>();
  private final Map<String, List<CsvRow>> media;
  private final Map<String, List<CsvRow>> categories;
  private final FeedStations stations;
  private final Map<String, List<Leg>> legsOfProduct;
  private final Map<String, BitSet> stationsOfProduct = new HashMap<>();
  private final TransfersV2 transfers;

  FaresV2(Feed feed, List<CsvRow> productRows) {
    notes = feed.notes();
    products =
        productRows.stream()
            .collect(
                groupingBy(row -> row.required(PRODUCT), LinkedHashMap::new, Collectors.toList()));
    products.forEach((id, rows) -> worths.put(id, worth(id, rows)));
    media = feed.definitions("fare_media.txt", MEDIUM, productRows);
    categories = feed.definitions("rider_categories.txt", CATEGORY, productRows);

    List<CsvRow> stops = feed.rows("stops.txt", "stop_id");
    Map<String, List<CsvRow>> stopAreas =
        feed.rowsBy("stop_areas.txt", "stop_id", feed.ids(stops, "stop_id"));
    List<CsvRow> areas = feed.rows("areas.txt", AREA);
    FeedIds areaIds =
        feed.ids(
            areas.isEmpty() ? stopAreas.values().stream().flatMap(List::stream).toList() : areas,
            AREA);
    stations =
        new FeedStations(
            stops,
            stop ->
                stopAreas.getOrDefault(stop.text("stop_id"), List.of()).stream()
                    .map(row -> areaIds.resolve(row.required(AREA)))
                    .toList(),
            notes);

    FeedIds productIds = feed.ids(productRows, PRODUCT);
    LegRules rules = new LegRules(feed, stations, areaIds, productIds, this::isDearer);
    legsOfProduct = rules.all().stream().collect(groupingBy(Leg::product));
    Map<String, BitSet> stationsOfGroup = new HashMap<>();
    for (Leg leg : rules.all()) {
      BitSet valid = rules.stations(leg);
      stationsOfProduct.computeIfAbsent(leg.product(), key -> new BitSet()).or(valid);
      stationsOfGroup.computeIfAbsent(leg.group(), key -> new BitSet()).or(valid);
    }
    transfers = new TransfersV2(feed, stationsOfGroup, productIds, this::costsNothing);
  }

  FeedFares read() {
    List<FeedFare> fares = new ArrayList<>();
    products.forEach(
        (id, rows) -> {
          if (!legsOfProduct.containsKey(id) && transfers.isPricedWith(id)) {
            notes.add("Left out, as they only price a transfer", id);
            return;
          }
          // A product has a row for each category and medium.
          rows.stream()
              .collect(groupingBy(this::category, LinkedHashMap::new, Collectors.toList()))
              .forEach((category, offers) -> fare(id, category, offers).ifPresent(fares::add));
        });
    return new FeedFares(stations, fares);
  }

  private Optional<FeedFare> fare(String feedId, String category, List<CsvRow> offers) {
    String id = category.isEmpty() ? feedId : feedId + "/" + category;
    CsvRow row =
        offers.stream()
            .max(Comparator.comparing(this::isOnTransitCard).thenComparing(BY_PRICE))
            .orElseThrow();
    Money price = price(row);
    if (offers.stream().anyMatch(other -> !price(other).equals(price))) {
      notes.add(
          "Not honoured: prices by fare medium; the transit card's or the highest counts", id);
    }
    if (price.minorUnits() < 0) {
      notes.add("Left out, as they are discounts", id);
      return Optional.empty();
    }
    List<Leg> legs = legsOfProduct.getOrDefault(feedId, List.of());
    for (Leg leg : legs) {
      notes.addIfUsed(leg.row(), Unhonoured.ROUTES, id, "network_id");
      notes.addIfUsed(leg.row(), Unhonoured.DESTINATIONS, id, "to_area_id");
      notes.addIfUsed(
          leg.row(), Unhonoured.TIMES, id, "from_timeframe_group_id", "to_timeframe_group_id");
    }
    BitSet valid = stationsOfProduct.getOrDefault(feedId, stations.everywhere());
    if (valid.isEmpty()) {
      notes.add(Unhonoured.NO_STATION, id);
      return Optional.empty();
    }
    Area area = stations.area(valid, legs.stream().map(Leg::from).distinct().toList());
    String name = row.textOr("fare_product_name", id);
    Product product = new Product(id, name, ticket(id, name), area, category, price);
    return Optional.of(
        new FeedFare(
            product,
            !legs.isEmpty() || legsOfProduct.isEmpty(),
            product.isPass()
                ? List.of()
                : transfers.after(legs.stream().map(Leg::group).collect(toSet()), feedId)));
  }

  private Ticket ticket(String id, String name) {
    Optional<Ticket> ticket = FareNames.ticket(id, name);
    if (ticket.isEmpty()) {
      notes.add("Taken for single rides; correct any that is more", id);
    } else if (ticket.get() instanceof Ticket.Pass) {
      notes.add("Taken for passes by their names; a pass ends with its calendar period", id);
    }
    return ticket.orElse(new Ticket.Rides(1));
  }

  private static Money price(CsvRow product) {
    return Money.read(product, "amount", "currency");
  }

  private static Worth worth(String id, List<CsvRow> rows) {
    CsvRow dearest = rows.stream().max(BY_PRICE).orElseThrow();
    return new Worth(
        FareNames.ticket(id, dearest.text("fare_product_name")).orElse(new Ticket.Rides(1)),
        price(dearest).minorUnits());
  }

  private boolean isDearer(String product, String other) {
    Worth one = worths.get(product);
    Worth two = worths.get(other);
    return one != null
        && two != null
        && one.ticket().equals(two.ticket())
        && one.price() > two.price();
  }

  private boolean costsNothing(String product) {
    Worth worth = worths.get(product);
    return worth != null && worth.price() <= 0;
  }

  private boolean isOnTransitCard(CsvRow product) {
    return media.getOrDefault(product.text(MEDIUM), List.of()).stream()
        .anyMatch(medium -> medium.integerOr("fare_media_type", 0) == TRANSIT_CARD);
  }

  /**
   * Empty for the default category, whose fares anyone may pay. The reference wants a default among
   * the categories of each product, so a concession may be marked as one too.
   */
  private String category(CsvRow product) {
    String id = product.text(CATEGORY);
    boolean isForAll =
        categories.getOrDefault(id, List.of()).stream()
            .anyMatch(
                category ->
                    category.integerOr("is_default_fare_category", 0) == 1
                        && !FareNames.isConcession(id, category.text("rider_category_name")));
    return isForAll ? "" : id;
  }
}
