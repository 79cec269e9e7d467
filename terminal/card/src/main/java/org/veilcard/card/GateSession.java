package org.veilcard.card;

import static org.veilcard.card.EntryOutcome.NO;
import static org.veilcard.card.EntryOutcome.NOTHING_SPENT;
import static org.veilcard.card.EntryOutcome.TOKEN_SPENT;
import static org.veilcard.card.EntryOutcome.TRANSFER;
import static org.veilcard.card.EntryOutcome.YES;

import java.io.IOException;
import java.util.Arrays;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.spi.Octets;

/**
 * One card's stay at a gate or an inspector's reader. For one thread at a time; it throws as {@link
 * Card} does.
 *
 * <p>A tap is {@link #open}, {@link #enter}, verifying the proof, and {@link #acknowledge}. Then
 * the barrier opens, and {@link #refill} uses whatever time the card stays.
 *
 * <p>A card answers five questions about an entry, counted anew when that is first acknowledged,
 * and then forgets it. Each call of {@code enter}, {@code retry} and {@code enteredAfter} is one.
 */
public final class GateSession {
  // P2 of ENTER, ASK and ACKNOWLEDGE.
  private static final int PREPARED_ONLY = 0;
  private static final int MAY_COMPUTE = 1;
  private static final int TO_INSPECT = 2;
  private static final int FOR_RETRY = 0;
  private static final int FOR_TIME = 1;
  private static final int ADMITTED = 0;
  private static final int TURNED_AWAY = 1;

  private final SelectedCard card;

  private GateSession(SelectedCard card) {
    this.card = card;
  }

  /**
   * Selects an operator's card and opens the quick channel, whose keys the first command tries. The
   * caller still owns the transport.
   *
   * @throws CardRefusedException with the reason {@code OUTDATED_CARD} if the card must be
   *     reflashed before gates can take it
   */
  public static GateSession open(Transport transport, GateKeys keys) throws IOException {
    return Recorder.reportingFaults(
        () -> {
          SelectedCard card = SelectedCard.atGate(transport);
          card.open(keys.channelKeys());
          return new GateSession(card);
        });
  }

  /**
   * Asks the card to enter. It refuses passback, takes a free transfer if a term allows one, and
   * otherwise shows the first candidate that it can, which spends a token if that has any.
   *
   * @param mayTakeSeconds whether the card may start a computation for which the rider has to be
   *     told to hold it; it starts a quick one in any case
   */
  public EntryReply enter(EntryRequest request, boolean mayTakeSeconds) throws IOException {
    return send(request, mayTakeSeconds ? MAY_COMPUTE : PREPARED_ONLY);
  }

  /**
   * After {@code UNFINISHED} or {@code PASSED_BACK}, asks whether the card's entry answered one of
   * this gate's own requests. The outcome is {@code NO}, or else what that entry cost: {@code
   * TOKEN_SPENT}, {@code TRANSFER} or {@code NOTHING_SPENT}; the entry can then be acknowledged. No
   * proof comes, so admit on this at most once for each request, and only if that one was torn.
   *
   * @param nonce of that request; only a salted hash of it is sent
   */
  public EntryReply retry(byte[] nonce) throws IOException {
    byte[] salt = Aes.randomBlock();
    byte[] digest = Arrays.copyOf(Octets.sha256(salt, nonce), Aes.BLOCK);
    byte[] data = new FieldWriter().bytes(salt).bytes(digest).toBytes();
    return ask(Instruction.ASK.with(FOR_RETRY, data), NO, TOKEN_SPENT, TRANSFER, NOTHING_SPENT);
  }

  /**
   * Ends the entry. The card remembers it, for passback and transfers, only if it was admitted.
   * After that, all that the session can still do is {@link #refill}.
   */
  public void acknowledge(boolean admitted) throws IOException {
    Recorder.reportingFaults(
        () ->
            admitted && refills()
                ? card.callInTheClear(Instruction.RECEIPT.with(0, card.channel().receipt()))
                : card.call(Instruction.ACKNOWLEDGE.with(admitted ? ADMITTED : TURNED_AWAY)));
  }

  /**
   * After an admitted showing, has the card prepare its next one, and ends the session. The card
   * keeps each step, so an {@code IOException} here usually means no more than that it has left.
   */
  public void refill() throws IOException {
    if (refills()) {
      // REFILL tells nothing and decides nothing, so it does without the cost of a channel.
      Recorder.reportingFaults(() -> card.callInTheClear(Instruction.REFILL.with(0)));
    }
  }

  /**
   * Has the card show the first candidate that has no tokens. That is no entry, asks no question
   * and spends nothing; station and time only go into the holder's log.
   */
  public EntryReply inspect(EntryRequest request) throws IOException {
    return send(request, TO_INSPECT);
  }

  /**
   * Asks whether the card's last entry was admitted or paid for, and later than a time: {@code YES}
   * or {@code NO}.
   *
   * @param time in seconds since 1970
   */
  public EntryReply enteredAfter(long time) throws IOException {
    byte[] data =
        new FieldWriter().bytes(Aes.randomBlock()).bytes(EntryRequest.timeField(time)).toBytes();
    return ask(Instruction.ASK.with(FOR_TIME, data), YES, NO);
  }

  /** The commands behind this session, for conformance tests and tools that send their own. */
  public CardSession session() {
    return card;
  }

  /** The APDUs since the last call, or since {@link #open}. */
  public Transcript takeTranscript() {
    return card.takeTranscript();
  }

  private boolean refills() {
    return card.info().features().contains(CardInfo.Feature.REFILL);
  }

  private EntryReply send(EntryRequest request, int p2) throws IOException {
    WireCommand command = Instruction.ENTER.with(p2, request.toBytes());
    return Recorder.reportingFaults(() -> EntryReply.parse(request, card.call(command)));
  }

  private EntryReply ask(WireCommand command, EntryOutcome... possible) throws IOException {
    return Recorder.reportingFaults(() -> EntryReply.parse(card.call(command), possible));
  }
}
