package org.veilcard.ticketing.desk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.veilcard.credentials.BadInputException;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Riders;
import org.veilcard.ticketing.office.Sale;

/** A CSV file of riders to enrol, sell to and top up. Running it again does only what is left. */
public final class RiderList {
  /** A rider, and what the file sells to them, in its order. */
  public record Entry(Rider rider, List<Order> orders) {}

  private static final List<String> LETTER_COLUMNS = List.of("rider", "name", "pin", "holder_code");

  private static final List<String> COLUMNS =
      List.of("rider", "name", "category", "category_until", "product", "quantity");

  private final Office office;
  private final String batch;
  private final Set<String> ignored = new LinkedHashSet<>();
  private final List<Entry> entries;

  /**
   * Reads and checks the whole file before any card is touched.
   *
   * @param batch tells this round from a later one with the same rows
   */
  public RiderList(Office office, Path file, Charset encoding, String batch) {
    this.office = office;
    this.batch = batch;
    Tariff tariff = office.tariff();
    RiderNumbers numbers =
        new RiderNumbers(office.riders().search("").stream().map(Rider::id).toList());
    Map<String, Entry> byRider = new LinkedHashMap<>();
    for (CsvRow row : CsvFile.of(file, encoding).rows("rider")) {
      row.filledColumns().stream()
          .filter(column -> !COLUMNS.contains(column))
          .forEach(ignored::add);
      String id = numbers.read(row);
      Rider known =
          byRider.containsKey(id)
              ? byRider.get(id).rider()
              : row.checked(() -> office.riders().find(id).orElse(Rider.of(id)));
      Rider rider = details(row, known, tariff);
      if (byRider.containsKey(id) && !rider.equals(known)) {
        throw row.error("rider " + id + " has other details on an earlier line");
      }
      Entry entry = byRider.computeIfAbsent(id, key -> new Entry(rider, new ArrayList<>()));
      if (row.has("product")) {
        entry.orders().add(order(row, entry, tariff));
      }
    }
    numbers.requireWholeNumbers();
    if (byRider.isEmpty()) {
      throw new PilotException(file + " has no rows below its header.");
    }
    entries = List.copyOf(byRider.values());
  }

  private Order order(CsvRow row, Entry entry, Tariff tariff) {
    String rider = entry.rider().id();
    Product product = row.checked(() -> tariff.product(row.text("product")));
    if (entry.orders().stream().anyMatch(other -> other.product().equals(product.id()))) {
      throw row.error("rider " + rider + " already gets " + product.id() + " on an earlier line");
    }
    String reference = Secrets.digest(String.join("\n", "batch", batch, rider, product.id()));
    int quantity = row.integerOr("quantity", 1);
    if (office.sales().find(reference).isEmpty()) {
      row.checked(() -> Till.check(entry.rider(), product, quantity, office.today()));
    }
    return new Order(reference, rider, product.id(), quantity);
  }

  /** An empty cell leaves what is known of the rider. */
  private static Rider details(CsvRow row, Rider known, Tariff tariff) {
    LocalDate until =
        row.has("category_until") ? row.date("category_until") : known.categoryUntil();
    return row.checked(
        () ->
            new Rider(
                known.id(),
                row.textOr("name", known.name()),
                row.has("category") ? tariff.category(row.text("category")) : known.category(),
                until));
  }

  public List<Entry> entries() {
    return entries;
  }

  /** The columns that mean nothing here, which may be misspelt ones. */
  public Set<String> ignoredColumns() {
    return ignored;
  }

  /** Whether an earlier run has done all of this entry. */
  public boolean isDone(Entry entry) {
    return hasCard(entry)
        && undelivered(entry).isEmpty()
        && office.riders().wasServed(batch, entry.rider().id());
  }

  /** Does what is left of an entry, with its card on the desk. Each branch ends in a top-up. */
  public void serve(Entry entry, Desk desk, Consumer<String> progress) throws IOException {
    String rider = entry.rider().id();
    List<Order> orders = undelivered(entry);
    office.riders().save(entry.rider());
    if (!hasCard(entry)) {
      desk.enrol(rider, progress);
    } else if (orders.isEmpty()) {
      desk.topUp(rider, progress);
    }
    for (Order order : orders) {
      desk.sell(order, progress);
      if (!isDelivered(order)) {
        throw new PilotException(
            "The card is too full for all of %s. The rest comes with a later top-up."
                .formatted(order.product()));
      }
    }
    office.riders().markServed(batch, rider);
  }

  /** The warnings about small crowds that still stand now that the list is sold. */
  public List<String> warnings() {
    Till till = new Till(office);
    Map<List<?>, Sale> tickets = new LinkedHashMap<>();
    entries.stream()
        .flatMap(entry -> entry.orders().stream())
        .flatMap(order -> office.sales().find(order.reference()).stream())
        .forEach(sale -> tickets.put(List.of(sale.isPass(), sale.zones(), sale.expiry()), sale));
    return tickets.values().stream().flatMap(sale -> till.warning(sale).stream()).toList();
  }

  /**
   * Writes the first PIN and holder code of each card that is not yet registered, for the listed
   * riders and for those whom an earlier batch left in the file.
   */
  public void writeLetters(Path file) {
    Set<String> ids = new LinkedHashSet<>(ridersWithLetters(file));
    entries.forEach(entry -> ids.add(entry.rider().id()));
    Riders riders = office.riders();
    List<List<String>> rows =
        ids.stream()
            .flatMap(id -> office.cards().active(id).stream())
            .filter(Holding::hasLetter)
            .map(
                c ->
                    List.of(
                        c.rider(), riders.get(c.rider()).name(), c.firstPin(), c.firstHolderCode()))
            .toList();
    PilotFiles.write(file, Spreadsheet.of(LETTER_COLUMNS, rows));
  }

  private static List<String> ridersWithLetters(Path file) {
    if (!Files.exists(file)) {
      return List.of();
    }
    try {
      return CsvFile.of(file, UTF_8).rows(LETTER_COLUMNS.toArray(String[]::new)).stream()
          .map(row -> row.text("rider"))
          .toList();
    } catch (BadInputException e) {
      throw new PilotException(
          file + " exists and is not a file of letters. Choose another with --letters.", e);
    }
  }

  private boolean hasCard(Entry entry) {
    return office.cards().active(entry.rider().id()).isPresent();
  }

  private List<Order> undelivered(Entry entry) {
    return entry.orders().stream().filter(order -> !isDelivered(order)).toList();
  }

  private boolean isDelivered(Order order) {
    return office.sales().find(order.reference()).filter(Sale::delivered).isPresent();
  }
}
