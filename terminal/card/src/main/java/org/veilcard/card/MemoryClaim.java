package org.veilcard.card;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;

/**
 * The end of a Java Card's installation. The applet takes its memory in a few CLAIM commands, and
 * can do nothing else before. If they are interrupted, the next connection goes on with them.
 */
final class MemoryClaim {
  private static final int FEATURES_OFFSET = 4;
  private static final int UNCLAIMED = 0x80;
  private static final WireCommand CLAIM = Instruction.CLAIM.with(0);

  /** The largest pool takes 23. */
  private static final int MOST_STEPS = 64;

  private MemoryClaim() {}

  /** Whether the reply to SELECT says that the applet still lacks its memory. */
  static boolean isPending(Transcript selection) {
    List<Exchange> exchanges = selection.exchanges();
    byte[] description = Replies.descriptionIn(exchanges.get(exchanges.size() - 1).response());
    return description != null && (description[FEATURES_OFFSET] & UNCLAIMED) != 0;
  }

  /** Repeats CLAIM until no page is missing. The applet must be selected again afterwards. */
  static void complete(Transport transport) throws IOException {
    ApduLink link = new ApduLink(apdu -> transport.transmit(apdu).response());
    for (int step = 0; step < MOST_STEPS; step++) {
      WireReply reply = link.exchange(CLAIM);
      refuseSmallChip(reply.status());
      FieldReader missingPages = new FieldReader(Refusals.check(CLAIM, reply), "reply to CLAIM");
      if (missingPages.u16() == 0) {
        return;
      }
    }
    throw new CardFaultException("The card does not finish claiming its memory");
  }

  private static void refuseSmallChip(int status) {
    switch (status) {
      case StatusWord.FULL ->
          throw new CardRefusedException(
              Reason.FULL,
              status,
              "The chip has too little storage for the applet and its pool.",
              "Flash it again with a smaller --pool, or a smaller profile.");
      case StatusWord.NO_RAM ->
          throw new CardRefusedException(
              Reason.FULL,
              status,
              "The chip has too little free RAM for the applet.",
              "Delete its other applets, or use another card.");
      case StatusWord.UNSUPPORTED ->
          throw Refusals.unsupported(
              "The chip lacks an algorithm that every profile needs: AES, AES-CMAC, SHA-256 or raw"
                  + " RSA at 1024 and 2048 bits.",
              "Use another card.");
      default -> {}
    }
  }
}
