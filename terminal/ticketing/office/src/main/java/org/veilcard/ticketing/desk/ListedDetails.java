package org.veilcard.ticketing.desk;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.office.Rider;

/**
 * What a list says of a rider. An empty cell says nothing, and leaves what the office knows.
 *
 * @param cells in the order of {@link #COLUMNS}
 */
record ListedDetails(List<String> cells) {
  private static final List<String> COLUMNS = List.of("name", "category", "category_until");
  private static final int DIGEST_CHARS = 12;

  static ListedDetails of(ListedRows.Line line) {
    return new ListedDetails(
        List.of(
            line.name(),
            line.category(),
            line.categoryUntil().map(LocalDate::toString).orElse("")));
  }

  private static List<String> cells(Rider rider) {
    boolean forGood = rider.categoryUntil().equals(Rider.FOR_GOOD);
    return List.of(rider.name(), rider.category(), forGood ? "" : rider.categoryUntil().toString());
  }

  /** With what another row of the same rider adds. */
  ListedDetails and(ListedDetails later) {
    List<String> joined = new ArrayList<>(cells);
    for (int i = 0; i < COLUMNS.size(); i++) {
      String cell = later.cells.get(i);
      if (cells.get(i).isEmpty()) {
        joined.set(i, cell);
      } else if (!cell.isEmpty() && !cell.equalsIgnoreCase(cells.get(i))) {
        throw new PilotException("the rider has another " + COLUMNS.get(i) + " on an earlier line");
      }
    }
    return new ListedDetails(joined);
  }

  /** One digest for each cell, so that a later run can tell which of them was edited. */
  String digest() {
    return cells.stream().map(ListedDetails::digest).collect(joining());
  }

  private static String digest(String cell) {
    return Secrets.digest(cell).substring(0, DIGEST_CHARS);
  }

  private boolean isEdited(int column, String earlierDigest) {
    return !earlierDigest.startsWith(digest(cells.get(column)), column * DIGEST_CHARS);
  }

  /** Only the cells that were edited. The others must not undo what a clerk has corrected since. */
  ListedDetails editedSince(String earlierDigest) {
    return new ListedDetails(
        IntStream.range(0, COLUMNS.size())
            .mapToObj(i -> isEdited(i, earlierDigest) ? cells.get(i) : "")
            .toList());
  }

  /** The columns that were emptied in the list, while the office still has a value. */
  List<String> emptiedSince(String earlierDigest, Rider known) {
    return IntStream.range(0, COLUMNS.size())
        .filter(i -> cells.get(i).isEmpty() && isEdited(i, earlierDigest))
        .filter(i -> !cells(known).get(i).isEmpty())
        .mapToObj(COLUMNS::get)
        .toList();
  }

  Rider appliedTo(Rider known, Tariff tariff) {
    String category = cells.get(1);
    boolean keepsCategory = category.isEmpty() || category.equalsIgnoreCase(known.category());
    return new Rider(
        known.id(),
        cells.get(0).isEmpty() ? known.name() : cells.get(0),
        keepsCategory ? known.category() : tariff.category(category),
        cells.get(2).isEmpty() ? known.categoryUntil() : LocalDate.parse(cells.get(2)));
  }

  /** Such as {@code name "Jo" to "Joe"}. */
  static String differences(Rider before, Rider after) {
    List<String> was = cells(before);
    List<String> now = cells(after);
    return IntStream.range(0, COLUMNS.size())
        .filter(i -> !was.get(i).equals(now.get(i)))
        .mapToObj(i -> "%s \"%s\" to \"%s\"".formatted(COLUMNS.get(i), was.get(i), now.get(i)))
        .collect(joining(", "));
  }
}
