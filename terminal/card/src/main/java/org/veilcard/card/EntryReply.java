package org.veilcard.card;

import static org.veilcard.card.EntryOutcome.NOTHING_TO_SHOW;
import static org.veilcard.card.EntryOutcome.NOT_PREPARED;
import static org.veilcard.card.EntryOutcome.PASSED_BACK;
import static org.veilcard.card.EntryOutcome.TRANSFER;
import static org.veilcard.card.EntryOutcome.UNFINISHED;
import static org.veilcard.card.EntryOutcome.UNFINISHED_ELSEWHERE;

import java.util.Optional;
import java.util.stream.Stream;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;

/**
 * A card's answer to a gate. Store none of it: with a loss code, the tag tells whose it is.
 *
 * @param shown present if the outcome is {@link EntryOutcome#SHOWN}
 * @param salt what the card drew for the tag
 * @param tag by which {@link LostCards} knows a reported card
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of wire fields; nothing compares two.
public record EntryReply(
    EntryOutcome outcome, Optional<ShownCandidate> shown, byte[] salt, byte[] tag) {
  private static final int INDEX_BITS = 0x03;
  private static final int READINESS_SHIFT = 2;

  /** How much of a showing the card had computed before the tap. */
  public enum Readiness {
    UNPREPARED,
    PARTLY_PREPARED,
    PREPARED
  }

  /**
   * The showing of a candidate.
   *
   * @param proof bound to the request's nonce, and not yet verified
   */
  public record ShownCandidate(int index, Proof proof, Readiness readiness) {}

  /** Reads the reply to ENTER. */
  public static EntryReply parse(EntryRequest request, byte[] reply)
      throws MalformedReplyException {
    if (reply.length > 0 && reply[0] == TRANSFER.code && request.transfers().isEmpty()) {
      throw new FieldReader(reply, "reply to a gate")
          .fault("claims a transfer that was not offered");
    }
    if (reply.length == 0 || Byte.toUnsignedInt(reply[0]) >= UNFINISHED.code) {
      return parse(
          reply,
          UNFINISHED,
          UNFINISHED_ELSEWHERE,
          PASSED_BACK,
          NOTHING_TO_SHOW,
          NOT_PREPARED,
          TRANSFER);
    }
    FieldReader in = new FieldReader(reply, "reply to a gate");
    int code = in.u8();
    int index = code & INDEX_BITS;
    int readiness = code >> READINESS_SHIFT;
    if (index >= request.candidates().size() || readiness >= Readiness.values().length) {
      throw in.fault("has the unknown outcome " + code);
    }
    byte[] salt = in.bytes(Aes.BLOCK);
    byte[] tag = in.bytes(Aes.BLOCK);
    Request candidate = request.candidates().get(index);
    Proof proof = ShowCommands.readAnswer(candidate, request.nonce(), in).proof();
    ShownCandidate shown = new ShownCandidate(index, proof, Readiness.values()[readiness]);
    return new EntryReply(EntryOutcome.SHOWN, Optional.of(shown), salt, tag);
  }

  /** Reads a reply without a showing, which must have one of these outcomes. */
  static EntryReply parse(byte[] reply, EntryOutcome... possible) throws MalformedReplyException {
    FieldReader in = new FieldReader(reply, "reply to a gate");
    int code = in.u8();
    EntryOutcome outcome =
        Stream.of(possible)
            .filter(each -> each.code == code)
            .findFirst()
            .orElseThrow(() -> in.fault("has the unknown outcome " + code));
    EntryReply parsed =
        new EntryReply(outcome, Optional.empty(), in.bytes(Aes.BLOCK), in.bytes(Aes.BLOCK));
    in.end();
    return parsed;
  }
}
