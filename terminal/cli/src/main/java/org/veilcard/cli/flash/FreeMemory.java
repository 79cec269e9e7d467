package org.veilcard.cli.flash;

import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.Transport;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;

/**
 * What a card manager says is free, in bytes, as the tag FF21 of its GET DATA. Asking needs no key.
 *
 * @param ram on a J3R180, only the RAM that is cleared on reset. The applet takes the other kind,
 *     of which there is more, so this figure cannot tell that it will not fit.
 */
record FreeMemory(long storage, long ram) {
  private static final WireCommand SELECT_CARD_MANAGER =
      new WireCommand(0x00, 0xA4, 0x04, 0x00, new byte[0]);
  private static final WireCommand GET_RESOURCES =
      new WireCommand(0x80, 0xCA, 0xFF, 0x21, new byte[0]);
  private static final int TAG_RESOURCES = 0xFF21;
  private static final int TAG_STORAGE = 0x82;
  private static final int TAG_RAM = 0x83;
  private static final int WRONG_LE = 0x6C;

  /** Empty if the card does not tell, which many do not. */
  static Optional<FreeMemory> ask(Transport card) throws IOException {
    ApduLink link = new ApduLink(apdu -> withRightLe(card, apdu));
    try {
      link.exchange(SELECT_CARD_MANAGER);
      WireReply reply = link.exchange(GET_RESOURCES);
      FieldReader template = new FieldReader(reply.data(), "card's resources");
      return reply.ok() && template.u16() == TAG_RESOURCES
          ? parse(template.lv())
          : Optional.empty();
    } catch (MalformedReplyException otherForm) {
      return Optional.empty();
    }
  }

  /** Under T=0, a card that is asked for any length names the one to ask for. */
  private static byte[] withRightLe(Transport card, byte[] apdu) throws IOException {
    byte[] response = card.transmit(apdu).response();
    if (response.length != 2 || response[0] != WRONG_LE) {
      return response;
    }
    byte[] again = apdu.clone();
    again[again.length - 1] = response[1];
    return card.transmit(again).response();
  }

  private static Optional<FreeMemory> parse(byte[] fields) throws MalformedReplyException {
    Map<Integer, Long> numbers = new HashMap<>();
    FieldReader in = new FieldReader(fields, "card's resources");
    for (int read = 0; read < fields.length; ) {
      int tag = in.u8();
      byte[] value = in.lv();
      numbers.put(tag, new BigInteger(1, value).longValue());
      read += 2 + value.length;
    }
    return Optional.ofNullable(numbers.get(TAG_STORAGE))
        .map(storage -> new FreeMemory(storage, numbers.getOrDefault(TAG_RAM, 0L)));
  }
}
