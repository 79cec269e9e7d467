package org.veilcard.card;

import java.util.List;
import org.veilcard.card.Audit.Finding;
import org.veilcard.card.Audit.Level;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;

/**
 * What gates have done with a card in its life. These are the few ways in which one gate can leave
 * something on a card for the next one to find. Each count stops at 32,767.
 *
 * @param unprepared showings that the card computed at the gate
 * @param partlyPrepared showings whose preparation the gate before had begun and not finished
 * @param prepared showings that were ready
 * @param transfers entries that were free because of an earlier one
 * @param unacknowledged entries that no gate finished
 * @param questions answers about the last entry: at passback, a retry or an inspection
 * @param showings that a gate asked for with SHOW, which makes no entry
 */
public record EntryCounts(
    int unprepared,
    int partlyPrepared,
    int prepared,
    int transfers,
    int unacknowledged,
    int questions,
    int showings) {
  /** A torn tap that is tried again ends acknowledged, so honest gates leave very few. */
  private static final int ENTRIES_FOR_EACH_UNACKNOWLEDGED = 20;

  /** A torn tap takes two questions, and an inspection or a passback one. */
  private static final int ENTRIES_FOR_EACH_QUESTION = 2;

  /** Reads the reply to STATUS 4. */
  static EntryCounts read(FieldReader in) throws MalformedReplyException {
    EntryCounts counts =
        new EntryCounts(in.u16(), in.u16(), in.u16(), in.u16(), in.u16(), in.u16(), in.u16());
    in.end();
    return counts;
  }

  /** The entries on a showing, admitted or not. Transfers are left out, as they cost nothing. */
  public int entries() {
    return unprepared + partlyPrepared + prepared;
  }

  /** Any count above zero is told; one that mishaps can hardly explain is a warning. */
  List<Finding> findings() {
    return List.of(
        new Finding(
            entries() == 0 ? Level.OK : Level.NOTE,
            ("Entries at gates: %d (%d prepared, %d partly prepared, %d unprepared). Compare that"
                    + " with your trips, and with how long you hold the card after the gate opens.")
                .formatted(entries(), prepared, partlyPrepared, unprepared)),
        tell(
            "Free transfers",
            transfers,
            Level.NOTE,
            "Each told a gate something about the ride before it. Any that you did not make was a"
                + " gate recognising this card."),
        tell(
            "Showings to a gate outside a tap",
            showings,
            Level.NOTE,
            "The pilot's gates and inspectors ask for none. They could count or use up what this"
                + " card has prepared."),
        judge(
            "Entries that were never acknowledged",
            unacknowledged,
            ENTRIES_FOR_EACH_UNACKNOWLEDGED,
            "A tap that tore and was not tried again leaves one. A gate that leaves one on purpose"
                + " tells the next gate one bit about this card."),
        judge(
            "Questions answered about the last entry",
            questions,
            ENTRIES_FOR_EACH_QUESTION,
            "A second tap at one station, a torn tap or an inspection explains one or two. Each"
                + " other one tested a guess at where this card had been."));
  }

  private Finding judge(String subject, int count, int entriesForEach, String meaning) {
    Level level = count * entriesForEach > entries() ? Level.WARNING : Level.NOTE;
    return tell(subject, count, level, meaning);
  }

  private static Finding tell(String subject, int count, Level level, String meaning) {
    return count == 0
        ? new Finding(Level.OK, subject + ": none.")
        : new Finding(level, subject + ": " + count + ". " + meaning);
  }
}
