package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Coverage;
import org.veilcard.ticketing.fares.LookAlikes;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Period;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.TariffWarnings;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.gtfs.FeedFare.FreeTransfers;

/**
 * Makes a tariff of a feed's fares. A fare that may not be meant for everyone is held back: it gets
 * a category of its own, which the operator gives to the riders it is for, or clears.
 */
final class TariffDraft {
  private static final int RIDES_IN_A_MONTH_PASS = 40;
  private static final String HELD = "; clear the category in products.csv to sell one to everyone";

  private final FeedStations stations;
  private final ImportNotes notes;
  private final Map<String, String> categories = new HashMap<>();
  private final Set<Product> undercutting;
  private final Set<Product> undercuttingSmallerAreas;
  private final List<FeedFare> fares;

  TariffDraft(FeedFares feed, ImportNotes notes) {
    this.notes = notes;
    stations = feed.stations();
    List<Product> asInFeed = feed.fares().stream().map(FeedFare::product).toList();
    TariffWarnings prices = new TariffWarnings(new Tariff(stations.all(), asInFeed, List.of()));
    undercutting = Set.copyOf(prices.undercutting());
    undercuttingSmallerAreas = Set.copyOf(prices.undercuttingSmallerAreas());
    fares =
        feed.fares().stream()
            .map(fare -> new FeedFare(offered(fare), fare.placed(), fare.transfers()))
            .toList();
  }

  Tariff tariff() {
    List<Product> products = new ArrayList<>(fares.stream().map(FeedFare::product).toList());
    products.addAll(starters(products));
    List<TransferRule> transfers = transfers();
    Tariff tariff = new Tariff(stations.all(), products, transfers);
    TariffWarnings warnings = new TariffWarnings(tariff);
    warnings
        .stationsWithoutProduct()
        .forEach(station -> notes.add("No product is valid at these stations", station.label()));
    warnings
        .stationsOnlyForCategories()
        .forEach(
            station ->
                notes.add(
                    "Only products for a category are valid at these stations", station.label()));
    warnings
        .undercuttingSmallerAreas()
        .forEach(
            p -> notes.add("On sale to everyone, and valid wherever a dearer fare is", p.id()));
    noteCrowdedStations(tariff);
    return tariff;
  }

  private Product offered(FeedFare fare) {
    Product product = fare.product();
    if (!product.isForAll()) {
      return inCategory(product, product.category());
    }
    if (undercutting.contains(product)) {
      return held(
          product,
          "Not on sale to everyone, as another fare costs more for the same ticket and zones");
    }
    if (undercuttingSmallerAreas.contains(product) && notes.hasUncheckedLimit(product.id())) {
      return held(
          product,
          "Not on sale to everyone, as gates would take them for a dearer fare, whatever the route, destination or time");
    }
    if (FareNames.isConcession(product.id(), product.name())) {
      return held(product, "Not on sale to everyone, as they are named like concessions");
    }
    return fare.placed()
        ? product
        : held(product, "Not on sale to everyone, as no rule says where they are valid");
  }

  private Product held(Product product, String cause) {
    notes.add(cause + HELD, product.id());
    return inCategory(product, product.id());
  }

  /** A tariff spells each category in one way. */
  private Product inCategory(Product p, String category) {
    String spelling = categories.computeIfAbsent(LookAlikes.key(category), key -> category);
    return new Product(p.id(), p.name(), p.ticket(), p.area(), spelling, p.price());
  }

  /**
   * A product of each kind that the feed lacks, so that the pilot can try both. It is valid where
   * the feed's products are, and priced by the dearest ride so that it undercuts none.
   */
  private List<Product> starters(List<Product> products) {
    Optional<Money> single =
        products.stream()
            .filter(product -> product.ticket().equals(new Ticket.Rides(1)))
            .map(Product::price)
            .max(Comparator.comparingLong(Money::minorUnits));
    Money price =
        single.orElse(
            new Money(0, products.isEmpty() ? "XXX" : products.get(0).price().currency()));
    Area area =
        products.isEmpty()
            ? Area.EVERYWHERE
            : stations.area(new Coverage(stations.all()).ofAny(products), List.of());
    List<Product> added = new ArrayList<>();
    for (Product starter :
        List.of(
            new Product("pilot-ride", "Single ride", new Ticket.Rides(1), area, "", price),
            new Product(
                "pilot-pass",
                "Month pass",
                new Ticket.Pass(Period.MONTH),
                area,
                "",
                price.times(RIDES_IN_A_MONTH_PASS)))) {
      if (products.stream()
          .noneMatch(p -> p.isPass() == starter.isPass() || p.id().equals(starter.id()))) {
        notes.add("Added, as the feed has no product of the kind; set the price", starter.id());
        added.add(
            single.isPresent() || products.isEmpty()
                ? starter
                : held(starter, "Not on sale to everyone, as they have no price yet"));
      }
    }
    return added;
  }

  /** A gate sees a ride's area and not its product, so each area gets one rule. */
  private List<TransferRule> transfers() {
    List<TransferRule> rules = new ArrayList<>();
    fares.stream()
        .filter(fare -> !fare.product().isPass())
        .collect(groupingBy(fare -> fare.product().area(), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (area, rides) ->
                shared(rides)
                    .map(
                        t ->
                            new TransferRule(
                                area, stations.area(t.to(), List.of()), t.count(), t.minutes()))
                    .ifPresent(rules::add));
    return rules;
  }

  /** What every ride for everyone gives, or every ride if none is for everyone. */
  private Optional<FreeTransfers> shared(List<FeedFare> rides) {
    boolean someAreForAll = rides.stream().anyMatch(ride -> ride.product().isForAll());
    BitSet to = stations.everywhere();
    int count = TransferRule.UNLIMITED;
    int minutes = TransferRule.MAX_MINUTES;
    for (FeedFare ride : rides) {
      if (ride.product().isForAll() == someAreForAll) {
        FreeTransfers own = widest(ride).orElse(new FreeTransfers(new BitSet(), 0, 0));
        to.and(own.to());
        count = Math.min(count, own.count());
        minutes = Math.min(minutes, own.minutes());
      }
    }
    Optional<FreeTransfers> shared =
        to.isEmpty() ? Optional.empty() : Optional.of(new FreeTransfers(to, count, minutes));
    rides.stream()
        .filter(ride -> !widest(ride).equals(shared))
        .forEach(ride -> notes.add(Unhonoured.TRANSFERS_BY_PRODUCT, ride.product().id()));
    return shared;
  }

  /**
   * Joins a ride's rules that have the same count and time, and takes the one for most stations.
   */
  private Optional<FreeTransfers> widest(FeedFare ride) {
    Map<List<Integer>, FreeTransfers> joined = new LinkedHashMap<>();
    for (FreeTransfers rule : ride.transfers()) {
      joined
          .computeIfAbsent(
              List.of(rule.count(), rule.minutes()),
              key -> new FreeTransfers(new BitSet(), rule.count(), rule.minutes()))
          .to()
          .or(rule.to());
    }
    if (joined.size() > 1) {
      notes.add(Unhonoured.SEVERAL_TRANSFERS, ride.product().id());
    }
    return joined.values().stream()
        .max(
            Comparator.<FreeTransfers>comparingInt(rule -> rule.to().cardinality())
                .thenComparingInt(FreeTransfers::count)
                .thenComparingInt(FreeTransfers::minutes));
  }

  private void noteCrowdedStations(Tariff tariff) {
    Coverage coverage = new Coverage(tariff.stations());
    BitSet covered = new BitSet();
    BitSet twice = new BitSet();
    for (Area area :
        tariff.products().stream()
            .filter(p -> !p.isPass())
            .map(Product::area)
            .distinct()
            .toList()) {
      BitSet own = coverage.of(area);
      own.stream().filter(covered::get).forEach(twice::set);
      covered.or(own);
    }
    for (Station station : coverage.stations(twice)) {
      notes.add("Slower taps if rides for all the areas that overlap here are sold", station.id());
    }
  }
}
