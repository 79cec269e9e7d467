package org.veilcard.ticketing.web;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Rider;

/**
 * What a rider can buy, for the template "offers". Each choice carries the terms that it shows, so
 * that the desk can tell when they have changed behind an open page.
 */
record ProductOffers(Till till, Office office, Rider rider) {
  private static final int PERIODS = 3;

  /** Terms on a page: the day that was asked for, if one was, and the quote's fingerprint. */
  record Choice(Optional<LocalDate> start, String fingerprint, String text) {
    static Choice of(Optional<LocalDate> start, Quote quote) {
      return new Choice(start, quote.fingerprint(), quote.validity());
    }

    /** Undoes {@link #value}. Anything else matches no quote. */
    static Choice parse(String value) {
      int slash = value.indexOf('/');
      Optional<String> start =
          slash > 0 ? Optional.of(value.substring(0, slash)) : Optional.empty();
      return new Choice(
          start.map(day -> Pages.date(day, LocalDate.EPOCH)), value.substring(slash + 1), "");
    }

    String value() {
      return start.map(LocalDate::toString).orElse("") + "/" + fingerprint;
    }
  }

  /**
   * @param refusal why the rider cannot have it; empty if they can
   */
  record Offer(
      Product product, String terms, List<Choice> choices, List<String> cautions, String refusal) {}

  record Means(String value, String label, boolean chosen) {}

  /** The form's field for a product's choice. */
  static String field(String product) {
    return "terms:" + product;
  }

  static List<Means> payments(String chosen) {
    return Arrays.stream(Payment.values())
        .map(p -> new Means(p.name(), p.label(), p.name().equals(chosen)))
        .toList();
  }

  Map<String, Object> model() {
    List<Offer> offers =
        office.tariff().products().stream()
            .map(this::offer)
            .sorted(Comparator.comparing(offer -> !offer.refusal().isEmpty()))
            .toList();
    return Map.of("offers", offers, "reference", Secrets.random(16), "payments", payments(""));
  }

  private Offer offer(Product product) {
    String terms =
        "%s · %s · %s".formatted(product.price(), product.ticket(), product.area().summary());
    List<Quote> quotes = new ArrayList<>();
    List<Choice> choices = new ArrayList<>();
    String refusal = "";
    Optional<LocalDate> start = Optional.empty();
    while (choices.size() < (product.isPass() ? PERIODS : 1)) {
      try {
        Quote quote = till.quote(rider, product, 1, start);
        quotes.add(quote);
        choices.add(Choice.of(start, quote));
        start = Optional.of(quote.expiry().plusDays(1));
      } catch (PilotException e) {
        refusal = refusal.isEmpty() ? String.valueOf(e.getMessage()) : refusal;
        // A pass that was bought ahead may be in the way, and the days after it free.
        LocalDate refused = start.orElse(office.today());
        start = afterLastPass().filter(day -> product.isPass() && day.isAfter(refused));
        if (start.isEmpty()) {
          break;
        }
      }
    }
    if (quotes.isEmpty()) {
      return new Offer(product, terms, List.of(), List.of(), refusal);
    }
    Quote first = quotes.get(0);
    List<String> cautions = new ArrayList<>(Till.cautions(first));
    till.warning(rider.id(), first.crowd()).ifPresent(cautions::add);
    return new Offer(product, terms + " · " + first.validity(), choices, cautions, "");
  }

  private Optional<LocalDate> afterLastPass() {
    return office.sales().of(rider.id()).stream()
        .filter(sale -> sale.isPass() && !sale.corrected())
        .map(sale -> sale.expiry().plusDays(1))
        .max(Comparator.naturalOrder());
  }
}
