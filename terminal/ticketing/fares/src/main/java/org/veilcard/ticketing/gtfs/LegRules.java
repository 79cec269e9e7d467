package org.veilcard.ticketing.gtfs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.veilcard.csv.CsvRow;

/**
 * Where each rule of fare_leg_rules.txt applies. The reference gives an empty {@code from_area_id}
 * two meanings. Without a {@code rule_priority} column it is every area that no other rule names.
 * With one it is every area, and of the rules that match a leg only the highest count.
 */
final class LegRules {
  private static final String PRIORITY = "rule_priority";

  /** What a rule may ask of a leg besides its start. A gate can check none of it. */
  private static final List<String> CONDITIONS =
      List.of("network_id", "to_area_id", "from_timeframe_group_id", "to_timeframe_group_id");

  /**
   * @param from the id of the area of departure, or empty
   */
  record Leg(CsvRow row, String group, String product, String from, int priority) {
    List<String> conditions() {
      return CONDITIONS.stream().map(row::text).toList();
    }
  }

  private final FeedStations stations;
  private final boolean hasPriorities;
  private final List<Leg> legs = new ArrayList<>();
  private final BitSet inUnnamedAreas;
  private final Map<List<String>, NavigableMap<Integer, BitSet>> byConditions = new HashMap<>();
  private final BiPredicate<String, String> isDearer;

  /**
   * @param isDearer whether one product, by its id, costs more than another for the same ticket
   */
  LegRules(
      Feed feed,
      FeedStations stations,
      FeedIds areas,
      FeedIds products,
      BiPredicate<String, String> isDearer) {
    this.stations = stations;
    this.isDearer = isDearer;
    List<CsvRow> rows = feed.rows("fare_leg_rules.txt", "fare_product_id");
    hasPriorities = rows.stream().anyMatch(row -> row.hasColumn(PRIORITY));
    inUnnamedAreas = stations.everywhere();
    for (CsvRow row : rows) {
      Leg leg =
          new Leg(
              row,
              row.text("leg_group_id"),
              products.resolve(row.required("fare_product_id")),
              areas.resolve(row.text("from_area_id")),
              row.integerOr(PRIORITY, 0));
      legs.add(leg);
      if (!leg.from().isEmpty() && !stations.zoneIds().isEmpty()) {
        inUnnamedAreas.andNot(stations.in(leg.from()));
      }
      if (hasPriorities) {
        byConditions
            .computeIfAbsent(leg.conditions(), key -> new TreeMap<>())
            .computeIfAbsent(leg.priority(), key -> new BitSet())
            .or(matched(leg));
      }
    }
  }

  List<Leg> all() {
    return legs;
  }

  /** The stations at which some journey that starts there falls under this rule. */
  BitSet stations(Leg leg) {
    BitSet valid = matched(leg);
    if (!hasPriorities) {
      return valid;
    }
    for (List<String> looser : loosenings(leg.conditions())) {
      byConditions
          .getOrDefault(looser, new TreeMap<>())
          .tailMap(leg.priority(), false)
          .values()
          .forEach(valid::andNot);
    }
    if (leg.from().isEmpty()) {
      // A dearer rule for one area may outrank this one for some journeys only. The gate cannot
      // tell those from the rest, and would otherwise let all of them in on the cheaper ticket.
      legs.stream()
          .filter(other -> other.priority() > leg.priority() && !other.from().isEmpty())
          .filter(other -> isDearer.test(other.product(), leg.product()))
          .forEach(other -> valid.andNot(matched(other)));
    }
    return valid;
  }

  private BitSet matched(Leg leg) {
    if (!leg.from().isEmpty()) {
      return stations.in(leg.from());
    }
    return hasPriorities ? stations.everywhere() : (BitSet) inUnnamedAreas.clone();
  }

  /** The conditions with any of them left empty: those of the rules that match whenever they do. */
  private static List<List<String>> loosenings(List<String> conditions) {
    return IntStream.range(0, 1 << conditions.size())
        .mapToObj(
            kept ->
                IntStream.range(0, conditions.size())
                    .mapToObj(i -> (kept >> i & 1) == 1 ? conditions.get(i) : "")
                    .toList())
        .distinct()
        .toList();
  }
}
