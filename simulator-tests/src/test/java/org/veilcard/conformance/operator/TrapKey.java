package org.veilcard.conformance.operator;

import static java.math.BigInteger.ONE;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.card.Card;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.credentials.spi.Octets;

/**
 * An Idemix key that passes a card's checks, but in which logarithms are easy. With n = m², R_0 = 1
 * + m and S = 1 + f·m for a factor f of m, a card's U = S^v' R_0^s is 1 + (s + f·v')·m, and s is
 * that multiple modulo f.
 */
final class TrapKey {
  private static final int WIDTH = 128;
  private static final int FACTOR_BITS = 264;
  private static final byte[] SCHEME_AND_COUNT = {1, 1};

  private final BigInteger factor;
  private final BigInteger m;
  private final List<byte[]> elements;
  private final byte[] fingerprint;

  TrapKey(long seed) {
    factor = BigInteger.probablePrime(FACTOR_BITS, new Random(seed));
    m = BigInteger.valueOf(7).shiftLeft(509).divide(factor).nextProbablePrime().multiply(factor);
    BigInteger other = BigInteger.valueOf(5);
    elements =
        List.of(m.pow(2), other, factor.multiply(m).add(ONE), m.add(ONE), other).stream()
            .map(element -> BigIntegers.asUnsignedByteArray(WIDTH, element))
            .toList();
    byte[] chained = Arrays.copyOf(SCHEME_AND_COUNT, Octets.HASH_LENGTH);
    for (byte[] element : elements) {
      chained = Octets.sha256(chained, element);
    }
    fingerprint = chained;
  }

  String fingerprint() {
    return HexFormat.of().formatHex(fingerprint);
  }

  /** Begins an issuance, and abandons it once the card has given its secret away. */
  BigInteger extractSecret(Card desk) throws IOException {
    byte[] definition = Octets.join(SCHEME_AND_COUNT, new byte[6], fingerprint, new byte[3]);
    desk.session().call(Commands.issueBegin(0, definition));
    for (int index = 0; index < elements.size(); index++) {
      desk.session().run(Instruction.ISSUE_KEY.with(index, elements.get(index)));
    }
    desk.session().run(Instruction.ISSUE_VALUES.with(0));
    BigInteger u =
        desk.session().read(Instruction.ISSUE_STEP.with(0, new byte[48]), "U").number(WIDTH);
    BigInteger secret = u.subtract(ONE).divide(m).mod(factor);
    if (secret.bitLength() > 255) {
      throw new AssertionError("The trap gave no secret.");
    }
    return secret;
  }
}
