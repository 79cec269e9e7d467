package org.veilcard.card;

import java.util.Arrays;
import java.util.List;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Request;

/**
 * What a gate asks of a card.
 *
 * @param nonce 16 fresh random bytes, which the gate keeps until the tap is over; see {@link
 *     GateSession#retry}
 * @param gate an unsigned 32-bit number, as is {@code station}
 * @param time in seconds since 1970
 * @param transfers the paid entries after which this one is free
 * @param candidates what the card may show otherwise, the preferred one first
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of wire fields; nothing compares two.
public record EntryRequest(
    byte[] nonce,
    long gate,
    long station,
    long time,
    List<TransferTerm> transfers,
    List<Request> candidates) {
  /** As many transfer terms as leave room for one candidate. */
  public static final int MAX_TRANSFER_TERMS = 12;

  private static final int NUMBER_BYTES = 4;
  private static final int HEAD_BYTES = Aes.BLOCK + 3 * NUMBER_BYTES + 1;
  private static final int TYPE_PREFIX_BYTES = 8;
  private static final int TERM_BYTES = TYPE_PREFIX_BYTES + NUMBER_BYTES + 1;
  private static final int CANDIDATE_BYTES = 66;

  /**
   * An entry is free if the card paid with a token of this request's type later than {@code
   * paidAfter}, and has made fewer than {@code count} transfers since.
   *
   * @param paidAfter in seconds since 1970
   */
  public record TransferTerm(Request ride, long paidAfter, int count) {
    /** A card stops here whatever it is told, since each transfer is a bit about the paid entry. */
    public static final int MAX_COUNT = 7;

    /** Checks the count. */
    public TransferTerm {
      if (count < 1 || count > MAX_COUNT) {
        throw new BadInputException("A ride allows 1 to " + MAX_COUNT + " transfers.");
      }
    }
  }

  /** Checks the nonce, and that the rest fits one command. */
  public EntryRequest {
    if (nonce.length != Aes.BLOCK) {
      throw new BadInputException("An entry has a nonce of 16 bytes, not " + nonce.length + ".");
    }
    if (transfers.size() > MAX_TRANSFER_TERMS) {
      throw new BadInputException(
          "An entry has at most " + MAX_TRANSFER_TERMS + " transfer terms.");
    }
    int room = roomForCandidates(transfers.size());
    if (candidates.isEmpty() || candidates.size() > room) {
      throw new BadInputException("This entry takes 1 to " + room + " candidates.");
    }
    candidates.forEach(ShowCommands::requirePlain);
    nonce = nonce.clone();
    transfers = List.copyOf(transfers);
    candidates = List.copyOf(candidates);
  }

  /** How many candidates fit beside that many transfer terms: 3 beside none. */
  public static int roomForCandidates(int transferTerms) {
    return (WireCommand.MAX_DATA - HEAD_BYTES - transferTerms * TERM_BYTES) / CANDIDATE_BYTES;
  }

  /** The data of ENTER. */
  public byte[] toBytes() {
    FieldWriter data =
        new FieldWriter()
            .bytes(nonce)
            .number(gate, NUMBER_BYTES)
            .number(station, NUMBER_BYTES)
            .bytes(timeField(time))
            .number(transfers.size(), 1);
    for (TransferTerm term : transfers) {
      data.bytes(Arrays.copyOf(ShowCommands.typeId(term.ride()), TYPE_PREFIX_BYTES))
          .bytes(timeField(term.paidAfter()))
          .number(term.count(), 1);
    }
    for (Request request : candidates) {
      data.bytes(ShowCommands.typeId(request))
          .number(ShowCommands.mask(request), 2)
          .bytes(request.context());
    }
    return data.toBytes();
  }

  /** Cards count seconds modulo 2^32. */
  static byte[] timeField(long seconds) {
    return new FieldWriter().number(seconds & 0xFFFF_FFFFL, NUMBER_BYTES).toBytes();
  }
}
