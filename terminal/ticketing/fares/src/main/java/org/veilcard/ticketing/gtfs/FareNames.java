package org.veilcard.ticketing.gtfs;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilcard.ticketing.fares.Period;
import org.veilcard.ticketing.fares.Ticket;

/** GTFS has no field for what a product gives, and often none for whom, so its name has to tell. */
final class FareNames {
  private static final List<Map.Entry<Pattern, Period>> PASSES =
      List.of(
          pass("annual|annuel|year|365.?day", Period.YEAR),
          pass("quarter|trimest|90.?day", Period.QUARTER),
          pass("month|mensu|mensal|monat|(28|30|31).?day", Period.MONTH),
          pass("\\bweek(ly)?\\b|hebdo|seman|woche|\\b7.?day", Period.WEEK),
          pass("\\b(?<!\\d.)day.?(pass|ticket)|\\b1.?day|daily|24.?h|tages", Period.DAY));

  private static final Pattern RIDES = Pattern.compile("\\b([1-9]\\d?).?(ride|trip|journey)");

  private static final Pattern CONCESSION =
      Pattern.compile(
          "senior|youth|child|student|junior|elderly|disab|reduced|concession|discount|medicare"
              + "|veteran|half.?(fare|price)|\\bkids?\\b|\\bkind(er)?\\b|erm(ä|ae)(ß|ss)igt"
              + "|r[ée]duit|enfant|[ée]tudiant|reducid|estudiante");

  private static final Pattern FULL_FARE = Pattern.compile("adult|regular|standard|\\bfull\\b");

  private FareNames() {}

  private static Map.Entry<Pattern, Period> pass(String words, Period period) {
    return Map.entry(Pattern.compile(words), period);
  }

  /** Empty if the name says nothing. */
  static Optional<Ticket> ticket(String id, String name) {
    String words = words(id, name);
    Matcher rides = RIDES.matcher(words);
    if (rides.find() && Integer.parseInt(rides.group(1)) <= Ticket.MAX_RIDES) {
      return Optional.of(new Ticket.Rides(Integer.parseInt(rides.group(1))));
    }
    return PASSES.stream()
        .filter(pass -> pass.getKey().matcher(words).find())
        .<Ticket>map(pass -> new Ticket.Pass(pass.getValue()))
        .findFirst();
  }

  static boolean isConcession(String id, String name) {
    String words = words(id, name);
    return CONCESSION.matcher(words).find() && !FULL_FARE.matcher(words).find();
  }

  private static String words(String id, String name) {
    return (name + " " + id).toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
