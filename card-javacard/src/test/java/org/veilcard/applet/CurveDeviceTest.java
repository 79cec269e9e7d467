package org.veilcard.applet;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurveDeviceTest {
  private static final BigInteger P = new BigInteger(1, P256.P);

  /** A scope with such a digest takes 2^32 hashes to find, so no showing in a test meets one. */
  @Test
  void aDigestAtOrAbovePIsReduced() {
    BigInteger longBorrow = P.shiftRight(192).add(ONE).shiftLeft(192);
    BigInteger allOnes = ONE.shiftLeft(256).subtract(ONE);

    for (BigInteger digest : List.of(ZERO, P.subtract(ONE), P, P.add(ONE), longBorrow, allOnes)) {
      byte[] buffer = betweenOtherBytes(digest);
      CurveDevice.toCoordinate(buffer, (short) 1);
      assertThat(buffer).isEqualTo(betweenOtherBytes(digest.mod(P)));
    }
  }

  private static byte[] betweenOtherBytes(BigInteger number) {
    return HexFormat.of().parseHex("55%064x55".formatted(number));
  }
}
