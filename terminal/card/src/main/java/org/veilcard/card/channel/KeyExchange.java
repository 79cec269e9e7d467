package org.veilcard.card.channel;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.crypto.agreement.DHStandardGroups;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.spi.Octets;

/**
 * The terminal's side of one EXCHANGE: Diffie-Hellman from a generator that is the hash of a PIN
 * (SPEKE; Jablon, 1996). The two sides get the same keys only if they have the same PIN, and
 * neither learns enough to test a second one. Does no I/O.
 */
public final class KeyExchange {
  private static final BigInteger PRIME = DHStandardGroups.rfc3526_2048.getP();
  private static final int ELEMENT_BYTES = 256;
  private static final int EXPONENT_BITS = 256;
  private static final int PIN_BYTES = 8;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final int which;
  private final BigInteger generator;

  /** Even, so that a power does not show whether the generator is a square. */
  private final BigInteger exponent = new BigInteger(EXPONENT_BITS, RANDOM).clearBit(0);

  /** An exchange on the PIN that P2 of VERIFY names, given in the 8 bytes that VERIFY takes. */
  public KeyExchange(int which, byte[] pin) {
    this.which = which;
    generator = new BigInteger(1, Octets.sha256(new byte[] {(byte) which}, pin));
  }

  /** The exchange with a blank card, which has no PIN yet. */
  public static KeyExchange withBlankCard() {
    return new KeyExchange(0, new byte[PIN_BYTES]);
  }

  /** The command that carries the terminal's power. */
  public WireCommand command() {
    return Instruction.EXCHANGE.with(which, raise(generator));
  }

  /** The channel that follows from the card's reply. */
  public SecureChannel establish(byte[] reply) throws MalformedReplyException {
    FieldReader in = new FieldReader(reply, "reply to EXCHANGE");
    BigInteger power = in.number(ELEMENT_BYTES);
    in.end();
    // An imitation that sent 0, 1 or -1 would know the keys without the PIN.
    if (power.compareTo(BigInteger.ONE) <= 0 || power.add(BigInteger.ONE).compareTo(PRIME) >= 0) {
      throw in.fault("is out of range");
    }
    return SecureChannel.under(Octets.sha256(raise(power)));
  }

  private byte[] raise(BigInteger base) {
    return BigIntegers.asUnsignedByteArray(ELEMENT_BYTES, base.modPow(exponent, PRIME));
  }
}
