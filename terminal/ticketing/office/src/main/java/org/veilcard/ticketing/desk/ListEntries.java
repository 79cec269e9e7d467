package org.veilcard.ticketing.desk;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.ListEntry.Purchase;
import org.veilcard.ticketing.desk.ListedRows.Line;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.RiderData;
import org.veilcard.ticketing.office.Sale;

/**
 * One pass through a list: it joins each rider's rows, and checks them against tariff and books.
 */
final class ListEntries implements Iterator<ListEntry> {
  private static final int MAX_TERMS_KEPT = 10_000;

  /** A row may name a product that was sold in the batch and has left the tariff since. */
  private static final int MAX_WITHDRAWN = 100;

  private static final String INSTEAD =
      "To sell more, use another batch name; to take a sale back, refund it at the desk";

  private final Office office;
  private final Tariff tariff;
  private final Path file;
  private final String batch;
  private final RiderNumbers numbers;
  private final Iterator<Line> lines;
  private @Nullable Line waiting;

  /** New riders who are alike get the same terms, so a long list asks the database seldom. */
  private final Map<List<?>, String> termsForNewRiders = new HashMap<>();

  ListEntries(Office office, Path file, String batch, RiderNumbers numbers, Iterator<Line> lines) {
    this.office = office;
    this.file = file;
    this.batch = batch;
    this.numbers = numbers;
    this.lines = lines;
    tariff = office.tariff();
    advance();
  }

  private void advance() {
    waiting = lines.hasNext() ? lines.next() : null;
  }

  @Override
  public boolean hasNext() {
    return waiting != null;
  }

  @Override
  public ListEntry next() {
    Line first = waiting;
    if (first == null) {
      throw new NoSuchElementException();
    }
    ListedDetails details = ListedDetails.of(first);
    Map<String, Line> bought = new LinkedHashMap<>();
    for (; waiting != null && waiting.key().equals(first.key()); advance()) {
      Line line = waiting;
      if (!line.rider().equals(first.rider())) {
        throw error(
            line, RiderNumbers.twins(line.rider(), first.rider() + " on line " + first.number()));
      }
      ListedDetails earlier = details;
      details = at(line, () -> earlier.and(ListedDetails.of(line)));
      if (!line.product().isEmpty() && bought.putIfAbsent(line.product(), line) != null) {
        throw error(
            line,
            "rider %s already gets %s on an earlier line".formatted(line.rider(), line.product()));
      }
      if (bought.size() > tariff.products().size() + MAX_WITHDRAWN) {
        throw error(line, "rider " + line.rider() + " gets more products than there are");
      }
    }
    return entry(first, details, bought);
  }

  private ListEntry entry(Line first, ListedDetails details, Map<String, Line> bought) {
    String id = first.rider();
    if (!numbers.isKnown(id)) {
      if (numbers.isKnown(RiderData.ERASED)) {
        at(first, () -> unerased(id));
      }
      Rider rider = at(first, () -> details.appliedTo(Rider.of(id), tariff));
      return new ListEntry(rider, purchases(rider, bought, Map.of()), details.digest(), List.of());
    }
    List<String> edits = new ArrayList<>();
    Rider known = office.riders().get(id);
    Optional<String> served = office.batches().served(batch, id);
    Rider rider = at(first, () -> detailsOf(known, details, served, edits));
    Map<String, Sale> sold = new LinkedHashMap<>();
    office.sales().of(id).stream()
        .filter(sale -> sale.reference().equals(reference(id, sale.product())))
        .forEach(sale -> sold.put(sale.product(), sale));
    noteDroppedSales(sold, bought, edits);
    return new ListEntry(
        rider,
        purchases(rider, bought, sold),
        served.equals(Optional.of("")) && !edits.isEmpty() ? "" : details.digest(),
        edits.stream().map(edit -> place(first) + ": rider " + id + " " + edit + ".").toList());
  }

  private String unerased(String id) {
    office.riders().requireNotErased(id);
    return id;
  }

  private Rider detailsOf(
      Rider known, ListedDetails listed, Optional<String> served, List<String> edits) {
    if (served.isEmpty()) {
      return listed.appliedTo(known, tariff);
    }
    Rider edited = listed.editedSince(served.get()).appliedTo(known, tariff);
    String differences = ListedDetails.differences(known, edited);
    if (served.get().isEmpty()) {
      // Nothing tells whether the list was edited or a clerk has corrected the rider.
      if (!edited.equals(known)) {
        edits.add(
            "was served by an earlier release, so change at the desk if you mean it: "
                + differences);
      }
      return known;
    }
    if (!edited.equals(known)) {
      edits.add("was served already, and changes: " + differences);
    }
    for (String column : listed.emptiedSince(served.get(), known)) {
      edits.add("keeps the " + column + ", as an empty cell changes nothing. Clear it at the desk");
    }
    return edited;
  }

  /** A product in the place of one that was sold would charge the rider for both. */
  private void noteDroppedSales(
      Map<String, Sale> sold, Map<String, Line> bought, List<String> edits) {
    for (Sale sale : sold.values()) {
      if (sale.corrected() || bought.containsKey(sale.product())) {
        continue;
      }
      for (Line line : bought.values()) {
        if (!sold.containsKey(line.product())) {
          throw error(
              line, wasSold(sale) + ", and would pay for " + line.product() + " too. " + INSTEAD);
        }
      }
      edits.add("keeps " + sale.product() + ", which this batch has sold and no longer lists");
    }
  }

  private List<Purchase> purchases(Rider rider, Map<String, Line> bought, Map<String, Sale> sold) {
    List<Purchase> purchases = new ArrayList<>();
    for (Line line : bought.values()) {
      Order plain =
          new Order(
              reference(rider.id(), line.product()), rider.id(), line.product(), line.quantity());
      Order order = line.start().map(plain::startingOn).orElse(plain);
      Sale sale = sold.get(line.product());
      if (sale == null) {
        purchases.add(new Purchase(order, at(line, () -> terms(rider, order))));
      } else if (isAsSold(line, sale)) {
        purchases.add(new Purchase(order, ""));
      } else {
        throw error(
            line, wasSold(sale) + ", and the row now says otherwise. Put it back. " + INSTEAD);
      }
    }
    return purchases;
  }

  /** Veilcard 0.1.0 recorded a sale's rides, and not its quantity. */
  private boolean isAsSold(Line line, Sale sale) {
    Optional<Ticket> ticket =
        tariff.products().stream()
            .filter(p -> p.id().equals(sale.product()))
            .map(Product::ticket)
            .findFirst();
    if (ticket.orElse(null) instanceof Ticket.Rides pack && sale.rides() > 0) {
      boolean recorded = !sale.clerk().isEmpty() && sale.quantity() == line.quantity();
      return recorded || sale.rides() == (long) pack.count() * line.quantity();
    }
    if (ticket.orElse(null) instanceof Ticket.Pass pass && line.start().isPresent()) {
      return line.quantity() == 1
          && !pass.period().end(line.start().get()).isBefore(sale.firstDay())
          && !line.start().get().isAfter(sale.expiry());
    }
    return sale.quantity() == line.quantity() || (sale.clerk().isEmpty() && !sale.isPass());
  }

  private String wasSold(Sale sale) {
    String what = sale.isPass() ? "until " + sale.expiry() : "rides: " + sale.rides();
    return "rider %s was sold %s in the batch \"%s\" (%s)"
        .formatted(sale.rider(), sale.product(), batch, what);
  }

  private String terms(Rider rider, Order order) {
    if (numbers.isKnown(rider.id())) {
      return quoted(rider, order);
    }
    if (termsForNewRiders.size() > MAX_TERMS_KEPT) {
      termsForNewRiders.clear();
    }
    return termsForNewRiders.computeIfAbsent(
        List.of(
            order.product(),
            order.quantity(),
            order.start(),
            rider.category(),
            rider.categoryUntil()),
        alike -> quoted(rider, order));
  }

  private String quoted(Rider rider, Order order) {
    Product product = tariff.product(order.product());
    if (order.start().isPresent() && !product.isPass()) {
      throw new PilotException("only a pass has a start");
    }
    Quote quote = new Till(office).quote(rider, product, order.quantity(), order.start());
    Till.requireAgreed(order, quote);
    return product.isPass() ? quote.validity() : "";
  }

  private String reference(String rider, String product) {
    return Secrets.digest(String.join("\n", "batch", batch, rider, product));
  }

  private <T> T at(Line line, Supplier<T> check) {
    try {
      return check.get();
    } catch (PilotException e) {
      throw error(line, String.valueOf(e.getMessage()));
    }
  }

  private PilotException error(Line line, String cause) {
    return new PilotException(place(line) + ": " + cause + (cause.endsWith(".") ? "" : "."));
  }

  private String place(Line line) {
    return file + ", line " + line.number();
  }
}
