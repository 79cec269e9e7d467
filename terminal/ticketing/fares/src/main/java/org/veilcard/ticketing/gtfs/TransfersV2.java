package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.gtfs.FeedFare.FreeTransfers;

/** The free transfers in fare_transfer_rules.txt. */
final class TransfersV2 {
  /** Values of fare_transfer_type: what the first leg A, the transfer AB and the next leg cost. */
  private static final int A_PLUS_AB = 0;

  private static final int AB_ALONE = 2;
  private static final int DEPARTURE_TO_DEPARTURE = 1;
  private static final int ANY_NUMBER = -1;

  private record Transfer(CsvRow row, String from, String to, String product) {
    @Override
    public String toString() {
      return (from.isEmpty() ? "other legs" : from) + " to " + (to.isEmpty() ? "other legs" : to);
    }
  }

  private final ImportNotes notes;
  private final Map<String, BitSet> stationsOfGroup;
  private final Predicate<String> costsNothing;
  private final List<Transfer> rules = new ArrayList<>();
  private final Set<String> namedAsFrom;
  private final Set<String> namedAsTo;

  /**
   * @param stationsOfGroup where the legs of each leg group start
   * @param costsNothing whether a product, by its id, is free for every rider
   */
  TransfersV2(
      Feed feed,
      Map<String, BitSet> stationsOfGroup,
      FeedIds products,
      Predicate<String> costsNothing) {
    this.stationsOfGroup = stationsOfGroup;
    this.costsNothing = costsNothing;
    notes = feed.notes();
    FeedIds groups = new FeedIds(stationsOfGroup.keySet(), notes);
    for (CsvRow row : feed.rows("fare_transfer_rules.txt", "fare_transfer_type")) {
      rules.add(
          new Transfer(
              row,
              groups.resolve(row.text("from_leg_group_id")),
              groups.resolve(row.text("to_leg_group_id")),
              products.resolve(row.text("fare_product_id"))));
    }
    namedAsFrom = rules.stream().map(Transfer::from).collect(toSet());
    namedAsTo = rules.stream().map(Transfer::to).collect(toSet());
    for (CsvRow join : feed.rows("fare_leg_join_rules.txt", "from_network_id")) {
      notes.add(Unhonoured.JOINED_LEGS, join.text("from_network_id"));
    }
  }

  boolean isPricedWith(String product) {
    return rules.stream().anyMatch(rule -> rule.product().equals(product));
  }

  /**
   * The free transfers after a leg that lies in one of these groups and was paid with a product.
   */
  List<FreeTransfers> after(Set<String> groups, String product) {
    List<FreeTransfers> free = new ArrayList<>();
    for (Transfer rule : rules) {
      if (groups.stream().noneMatch(group -> matches(rule.from(), group, namedAsFrom))) {
        continue;
      }
      if (!isFree(rule, product)) {
        notes.add(Unhonoured.PAID_TRANSFERS, rule.toString());
        continue;
      }
      int seconds = rule.row().integerOr("duration_limit", 0);
      if (seconds > 0
          && rule.row().integerOr("duration_limit_type", DEPARTURE_TO_DEPARTURE)
              != DEPARTURE_TO_DEPARTURE) {
        notes.add(Unhonoured.TRANSFERS_BY_ARRIVAL, rule.toString());
      }
      FreeTransfers.of(destinations(rule), count(rule), seconds, rule.toString(), notes)
          .ifPresent(free::add);
    }
    return free;
  }

  /** An empty field stands for every group that no rule names in that column. */
  private static boolean matches(String field, String group, Set<String> named) {
    return field.equals(group) || (field.isEmpty() && !named.contains(group));
  }

  private boolean isFree(Transfer rule, String paidWith) {
    return switch (rule.row().integer("fare_transfer_type")) {
      case A_PLUS_AB -> rule.product().isEmpty() || costsNothing.test(rule.product());
      case AB_ALONE -> rule.product().equals(paidWith);
      default -> false;
    };
  }

  private BitSet destinations(Transfer rule) {
    BitSet stations = new BitSet();
    stationsOfGroup.forEach(
        (group, own) -> {
          if (matches(rule.to(), group, namedAsTo)) {
            stations.or(own);
          }
        });
    return stations;
  }

  /** A rule between two groups has no count, and applies once. One from any to any has no end. */
  private static int count(Transfer rule) {
    boolean repeats = rule.from().isEmpty() && rule.to().isEmpty();
    return rule.row().integerOr("transfer_count", repeats ? ANY_NUMBER : 1);
  }
}
