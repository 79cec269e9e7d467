package org.veilcard.mechanisms.spi;

import java.util.function.UnaryOperator;
import org.veilcard.mechanisms.spi.CborCodec.Item;

/** A holder's line to an issuer that answers in one of the ways of {@link IssuanceRounds}. */
public record IssuerLine(CborCodec codec, UnaryOperator<byte[]> carrier) {
  public <T> T ask(Object message, Class<T> reply) {
    byte[] answer = carrier.apply(codec.write(Item.MESSAGE, message));
    return Untrusted.refusingBadInput(() -> codec.read(Item.MESSAGE, answer, reply));
  }

  /** Opens an issuance in which the issuer speaks first. */
  public <T> T opening(Class<T> reply) {
    return ask(new byte[0], reply);
  }
}
