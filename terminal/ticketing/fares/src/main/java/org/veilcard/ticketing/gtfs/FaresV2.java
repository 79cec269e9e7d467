package org.veilcard.ticketing.gtfs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.fares.Period;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.Ticket;

/** Products from fare_products.txt, with their areas from fare_leg_rules.txt. */
final class FaresV2 {
  private static final String PRODUCT = "fare_product_id";
  private static final int TRANSIT_CARD = 2;

  /** GTFS has no field for what a product gives, so its name has to tell. */
  private static final List<Map.Entry<String, Period>> PASS_NAMES =
      List.of(
          Map.entry("annual|annuel|year|365.?day", Period.YEAR),
          Map.entry("quarter|trimest|90.?day", Period.QUARTER),
          Map.entry("month|mensu|mensal|monat|(28|30|31).?day", Period.MONTH),
          Map.entry("\\bweek(ly)?\\b|hebdo|seman|woche|\\b7.?day", Period.WEEK),
          Map.entry("\\b(?<!\\d.)day.?(pass|ticket)|\\b1.?day|daily|24.?h|tages", Period.DAY));

  private static final Pattern RIDES = Pattern.compile("\\b([1-9]\\d?).?(ride|trip|journey)");

  private final Feed feed;
  private final Notes notes;
  private final Stations stations;
  private final Map<String, List<CsvRow>> legRules;
  private final Map<String, List<CsvRow>> media;
  private final Map<String, List<CsvRow>> categories;

  FaresV2(Feed feed) {
    this.feed = feed;
    notes = feed.notes();
    Map<String, List<CsvRow>> areas = feed.rowsBy("stop_areas.txt", "stop_id");
    stations =
        new Stations(
            feed,
            stop ->
                areas.getOrDefault(stop.text("stop_id"), List.of()).stream()
                    .map(row -> row.required("area_id"))
                    .toList());
    legRules = feed.rowsBy("fare_leg_rules.txt", PRODUCT);
    media = feed.rowsBy("fare_media.txt", "fare_media_id");
    categories = feed.rowsBy("rider_categories.txt", "rider_category_id");
  }

  Tariff read(List<CsvRow> productRows) {
    Set<String> transferProducts = new HashSet<>();
    for (CsvRow rule : feed.rows("fare_transfer_rules.txt", "fare_transfer_type")) {
      notes.add(Limits.TRANSFERS, rule.textOr("from_leg_group_id", "any leg"));
      transferProducts.add(rule.text(PRODUCT));
    }
    for (CsvRow rule : feed.rows("fare_leg_join_rules.txt", "from_network_id")) {
      notes.add(Limits.TRANSFERS, rule.text("from_network_id"));
    }
    // A product has a row for each category and medium.
    Map<String, List<CsvRow>> offers = new LinkedHashMap<>();
    for (CsvRow row : productRows) {
      String id = row.required(PRODUCT);
      if (transferProducts.contains(id) && !legRules.containsKey(id)) {
        notes.add("Left out, as they only price a transfer", id);
      } else {
        String category = category(row);
        offers
            .computeIfAbsent(category.isEmpty() ? id : id + "/" + category, k -> new ArrayList<>())
            .add(row);
      }
    }
    List<Product> products = new ArrayList<>();
    offers.forEach((id, rows) -> product(id, rows).ifPresent(products::add));
    return new Tariff(stations.all(), products, List.of());
  }

  private Optional<Product> product(String id, List<CsvRow> rows) {
    CsvRow row = rows.stream().filter(this::isOnTransitCard).findFirst().orElse(rows.get(0));
    Money price = Money.read(row, "amount", "currency");
    if (rows.stream().anyMatch(other -> !Money.read(other, "amount", "currency").equals(price))) {
      notes.add("Not honoured: prices by fare medium; the transit card's or the first counts", id);
    }
    if (price.minorUnits() < 0) {
      notes.add("Left out, as they are discounts", id);
      return Optional.empty();
    }
    Set<String> origins = new HashSet<>();
    for (CsvRow rule : legRules.getOrDefault(row.text(PRODUCT), List.of())) {
      notes.addIfUsed(rule, Limits.ROUTES, id, "network_id");
      notes.addIfUsed(rule, Limits.DESTINATIONS, id, "to_area_id");
      notes.addIfUsed(rule, Limits.TIMES, id, "from_timeframe_group_id", "to_timeframe_group_id");
      origins.add(rule.text("from_area_id"));
    }
    Optional<Area> area = stations.area(origins);
    if (area.isEmpty()) {
      notes.add(Limits.NO_STATION, id);
    }
    String name = row.textOr("fare_product_name", id);
    return area.map(where -> new Product(id, name, ticket(id, name), where, category(row), price));
  }

  private Ticket ticket(String id, String name) {
    String words = (name + " " + id).toLowerCase(Locale.ROOT).replace('_', ' ');
    Matcher rides = RIDES.matcher(words);
    if (rides.find() && Integer.parseInt(rides.group(1)) <= Ticket.MAX_RIDES) {
      return new Ticket.Rides(Integer.parseInt(rides.group(1)));
    }
    for (Map.Entry<String, Period> pass : PASS_NAMES) {
      if (Pattern.compile(pass.getKey()).matcher(words).find()) {
        notes.add("Taken for passes by their names; a pass ends with its calendar period", id);
        return new Ticket.Pass(pass.getValue());
      }
    }
    notes.add("Taken for single rides; correct any that is more", id);
    return new Ticket.Rides(1);
  }

  private boolean isOnTransitCard(CsvRow product) {
    return media.getOrDefault(product.text("fare_media_id"), List.of()).stream()
        .anyMatch(medium -> medium.integerOr("fare_media_type", 0) == TRANSIT_CARD);
  }

  /** Empty for the default category, whose fares anyone may pay. */
  private String category(CsvRow product) {
    String id = product.text("rider_category_id");
    boolean isDefault =
        categories.getOrDefault(id, List.of()).stream()
            .anyMatch(category -> category.integerOr("is_default_fare_category", 0) == 1);
    return isDefault ? "" : id;
  }
}
