package org.veilcard.ticketing.desk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.veilcard.credentials.BadInputException;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.office.Crowd;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.office.Trail;

/** A CSV file of riders to enrol, sell to and top up. Running it again does only what is left. */
public final class RiderList implements AutoCloseable {
  private static final List<String> LETTER_COLUMNS = List.of("rider", "name", "pin", "holder_code");

  private final Office office;
  private final Path file;
  private final String batch;
  private final RiderNumbers numbers;
  private final ListedRows rows;
  private final List<ListEntry> edited = new ArrayList<>();
  private final Map<String, Set<String>> warned = new LinkedHashMap<>();
  private long riders;
  private long doneBefore;

  /**
   * Reads and checks the whole file before any card is touched.
   *
   * @param encoding of a file that has no byte order mark
   * @param batch tells this round from a later one with the same rows
   */
  public RiderList(Office office, Path file, Charset encoding, String batch) {
    this.office = office;
    this.file = file;
    this.batch = batch;
    numbers = new RiderNumbers(office.batches().riderIds());
    rows = new ListedRows(file, encoding, numbers);
    try (Stream<ListEntry> all = entries()) {
      all.forEach(this::count);
      if (riders == 0) {
        throw new PilotException(file + " has no rows below its header.");
      }
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  private void count(ListEntry entry) {
    riders++;
    doneBefore += isDone(entry) ? 1 : 0;
    if (!entry.edits().isEmpty()) {
      edited.add(entry);
    }
  }

  /**
   * One entry for each rider, in the file's order. They are read as needed, so close the stream.
   */
  public Stream<ListEntry> entries() {
    Stream<ListedRows.Line> lines = rows.byRider();
    ListEntries entries = new ListEntries(office, file, batch, numbers, lines.iterator());
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(entries, Spliterator.ORDERED), false)
        .onClose(lines::close);
  }

  /** How many riders needed nothing more when the file was read. */
  public long doneBefore() {
    return doneBefore;
  }

  /** How many riders had to be served when the file was read. */
  public long toServe() {
    return riders - doneBefore;
  }

  /** The columns that mean nothing here, which may be misspelt ones. */
  public Set<String> ignoredColumns() {
    return rows.ignoredColumns();
  }

  /** What has changed in the rows of riders who were served, and what comes of it. */
  public List<String> edits() {
    return edited.stream().flatMap(entry -> entry.edits().stream()).toList();
  }

  /** Saves the details that {@link #edits} names. That needs no card. */
  public void applyEdits() {
    for (ListEntry entry : edited) {
      String rider = entry.rider().id();
      if (office.batches().served(batch, rider).isPresent()) {
        save(entry.rider());
        office.batches().markServed(batch, rider, entry.digest());
      }
    }
  }

  private void save(Rider rider) {
    Optional<Rider> before = office.riders().find(rider.id());
    office.riders().save(rider);
    numbers.add(rider.id());
    if (before.filter(known -> !known.equals(rider)).isPresent()) {
      office.trail().record(Trail.COMMAND_LINE, "Details changed", rider.id(), "from a list");
    }
  }

  /** Whether an earlier run has done all of this entry. */
  public boolean isDone(ListEntry entry) {
    String rider = entry.rider().id();
    return numbers.isKnown(rider)
        && office.batches().served(batch, rider).isPresent()
        && hasCard(rider)
        && undelivered(entry).isEmpty();
  }

  /** Does what is left of an entry, with its card on the desk. Each branch ends in a top-up. */
  public void serve(ListEntry entry, Desk desk, Consumer<String> progress) throws IOException {
    String rider = entry.rider().id();
    List<Order> orders = undelivered(entry);
    boolean hasCard = hasCard(rider);
    if (!hasCard) {
      heed(rider, desk.enrol(entry.rider(), progress), Optional.empty());
    }
    save(entry.rider());
    if (hasCard && orders.isEmpty()) {
      heed(rider, desk.topUp(rider, progress), Optional.empty());
    }
    for (Order order : orders) {
      Receipt receipt = desk.sell(order, progress);
      heed(rider, receipt, new Till(office).warning(office.sales().get(order.reference())));
      if (!isDelivered(order)) {
        throw new PilotException(
            "The card is too full for all of %s. The rest comes with a later top-up."
                .formatted(order.product()));
      }
    }
    office.batches().markServed(batch, rider, entry.digest());
  }

  /** Keeps what the desk warned of, except a crowd that may grow as the list goes on. */
  private void heed(String rider, Receipt receipt, Optional<String> crowdWarning) {
    receipt.warnings().stream()
        .filter(warning -> !crowdWarning.equals(Optional.of(warning)))
        .forEach(
            warning -> warned.computeIfAbsent(warning, key -> new LinkedHashSet<>()).add(rider));
  }

  /** What the desk warned of, and the small crowds that remain now that the list is sold. */
  public List<String> warnings() {
    Map<Crowd, Sale> tickets = new LinkedHashMap<>();
    try (Stream<ListEntry> all = entries()) {
      all.flatMap(entry -> entry.orders().stream())
          .flatMap(order -> office.sales().find(order.reference()).stream())
          .forEach(sale -> tickets.put(sale.crowd(), sale));
    }
    Till till = new Till(office);
    return Stream.concat(
            warned.entrySet().stream().map(each -> naming(each.getValue()) + ": " + each.getKey()),
            tickets.values().stream().flatMap(sale -> till.warning(sale).stream()))
        .toList();
  }

  private static String naming(Set<String> riders) {
    String first = "Rider " + riders.iterator().next();
    return riders.size() == 1 ? first : first + " and " + (riders.size() - 1) + " more";
  }

  /**
   * Writes the first PIN and holder code of each card that is not yet registered, for the listed
   * riders and for those whom an earlier batch left in the file.
   */
  public void writeLetters(Path letters) {
    Set<String> earlier = ridersWithLetters(letters);
    List<List<String>> lines =
        office.batches().riderIds().stream()
            .filter(id -> earlier.contains(id) || rows.lists(id))
            .flatMap(id -> office.cards().active(id).stream())
            .filter(Holding::hasLetter)
            .map(
                c ->
                    List.of(
                        c.rider(),
                        office.riders().get(c.rider()).name(),
                        c.firstPin(),
                        c.firstHolderCode()))
            .toList();
    PilotFiles.write(letters, Spreadsheet.of(LETTER_COLUMNS, lines));
  }

  private static Set<String> ridersWithLetters(Path letters) {
    Set<String> ids = new HashSet<>();
    if (Files.exists(letters)) {
      try {
        CsvFile.of(letters, UTF_8)
            .forEachRow(row -> ids.add(row.text("rider")), LETTER_COLUMNS.toArray(String[]::new));
      } catch (BadInputException e) {
        throw new PilotException(
            letters
                + " exists and is not a file of letters in UTF-8. Choose another with --letters.",
            e);
      }
    }
    return ids;
  }

  private boolean hasCard(String rider) {
    return office.cards().active(rider).isPresent();
  }

  private List<Order> undelivered(ListEntry entry) {
    return entry.orders().stream().filter(order -> !isDelivered(order)).toList();
  }

  private boolean isDelivered(Order order) {
    return office
        .sales()
        .find(order.reference())
        .filter(sale -> sale.delivered() || sale.corrected())
        .isPresent();
  }

  @Override
  public void close() {
    rows.close();
  }
}
