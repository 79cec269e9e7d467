package org.veilcard.applet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The bytecode passes of BBS, at the edges that random operands never reach. */
class BbsScalarsTest {
  private static final BigInteger R = new BigInteger(1, BlsConstants.R);
  private static final short OFFSET = 3;

  @Test
  void comparesWithABoundWhicheverBitDiffers() {
    for (byte[] bound : List.of(BlsConstants.R, BlsConstants.HALF_P)) {
      BigInteger limit = new BigInteger(1, bound);
      List<BigInteger> numbers = new ArrayList<>(List.of(ZERO, limit));
      for (int bit = 0; bit < limit.bitLength() - 1; bit++) {
        numbers.addAll(List.of(limit.add(ONE.shiftLeft(bit)), limit.subtract(ONE.shiftLeft(bit))));
      }
      for (BigInteger x : numbers) {
        assertThat(BbsScalars.belowMask(atOffset(x, bound.length), OFFSET, bound))
            .as(x.toString(16))
            .isEqualTo((short) (x.compareTo(limit) < 0 ? -1 : 0));
      }
    }
  }

  @Test
  void subtractsModuloTheOrder() {
    Random random = new Random(3);
    List<BigInteger> numbers =
        new ArrayList<>(List.of(ZERO, ONE, R.subtract(ONE), ONE.shiftLeft(254)));
    while (numbers.size() < 20) {
      numbers.add(new BigInteger(300, random).mod(R));
    }
    for (BigInteger x : numbers) {
      for (BigInteger y : numbers) {
        byte[] difference = atOffset(x, BbsScalars.LENGTH);
        BbsScalars.subtract(difference, OFFSET, atOffset(y, BbsScalars.LENGTH), OFFSET);
        assertThat(new BigInteger(1, difference)).isEqualTo(x.subtract(y).mod(R));
      }
    }
  }

  private static byte[] atOffset(BigInteger x, int length) {
    byte[] minimal = x.toByteArray();
    byte[] padded = new byte[OFFSET + length];
    System.arraycopy(minimal, 0, padded, padded.length - minimal.length, minimal.length);
    return padded;
  }
}
