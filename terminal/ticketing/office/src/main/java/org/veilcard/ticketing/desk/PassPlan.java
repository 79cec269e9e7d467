package org.veilcard.ticketing.desk;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.veilcard.ticketing.fares.PassTerms;
import org.veilcard.ticketing.office.Sale;

/**
 * The passes that a rider has paid for, and which of them the card, which holds one, should carry.
 */
final class PassPlan {
  /**
   * Passes for the same zones that follow on without a gap, and so make one credential.
   *
   * @param sales in the order of their days
   */
  record Run(List<Sale> sales) {
    Sale first() {
      return sales.get(0);
    }

    LocalDate expiry() {
      return sales.get(sales.size() - 1).expiry();
    }

    PassTerms terms(LocalDate today) {
      LocalDate start = first().firstDay();
      boolean ahead = start.isAfter(today) && start.isAfter(first().day());
      return new PassTerms(
          first().area().label(), ahead ? Optional.of(start) : Optional.empty(), expiry());
    }
  }

  private final List<Sale> passes;

  /** Takes the passes among these sales that have not been corrected. */
  PassPlan(List<Sale> sales) {
    passes =
        sales.stream()
            .filter(sale -> sale.isPass() && !sale.corrected())
            .sorted(Comparator.comparing(Sale::firstDay).thenComparing(Sale::expiry))
            .toList();
  }

  /** The run that covers a day or, failing that, the next one to begin. */
  Optional<Run> runFrom(LocalDate day) {
    List<Sale> left = from(day);
    // Passes overlap only where one was found on the card, which then has the last word.
    Optional<Sale> first =
        left.stream()
            .filter(pass -> !pass.firstDay().isAfter(day))
            .max(Comparator.comparing(Sale::line))
            .or(() -> left.stream().findFirst());
    if (first.isEmpty()) {
      return Optional.empty();
    }
    List<Sale> run = new ArrayList<>(List.of(first.get()));
    for (Sale pass : left) {
      Sale last = run.get(run.size() - 1);
      if (pass.area().label().equals(last.area().label())
          && pass.expiry().isAfter(last.expiry())
          && !pass.firstDay().isAfter(last.expiry().plusDays(1))) {
        run.add(pass);
      }
    }
    return Optional.of(new Run(run));
  }

  /** The passes that have not ended before a day, in the order of their days. */
  List<Sale> from(LocalDate day) {
    return passes.stream().filter(pass -> !pass.expiry().isBefore(day)).toList();
  }

  /** The first day from this one on that no pass covers. */
  LocalDate firstFreeDay(LocalDate from) {
    LocalDate day = from;
    for (Sale pass : passes) {
      if (!pass.firstDay().isAfter(day) && !pass.expiry().isBefore(day)) {
        day = pass.expiry().plusDays(1);
      }
    }
    return day;
  }

  /** The latest day on which one of these passes was sold. */
  LocalDate lastSold() {
    return passes.stream()
        .filter(pass -> !pass.wasFound())
        .map(Sale::day)
        .max(Comparator.naturalOrder())
        .orElse(LocalDate.EPOCH);
  }
}
