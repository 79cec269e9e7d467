package org.veilcard.mechanisms.pairing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.FreshBytes;

/** Numbers modulo the order of the groups. */
final class CurveScalars {
  private static final byte[] CHALLENGE_TAG = "VEILCARD_MECHANISMS_CHALLENGE_".getBytes(US_ASCII);

  private CurveScalars() {}

  static BigInteger random() {
    return Bls12381.randomScalar(FreshBytes.RANDOM);
  }

  static List<BigInteger> random(int count) {
    return Stream.generate(CurveScalars::random).limit(count).toList();
  }

  static BigInteger challenge(FieldHash transcript) {
    return Bls12381.hashToScalar(transcript.digest(), CHALLENGE_TAG);
  }

  /** Returns mask + c·secret for each pair. */
  static List<BigInteger> responses(
      List<BigInteger> masks, BigInteger c, List<BigInteger> secrets) {
    return IntStream.range(0, masks.size())
        .mapToObj(i -> masks.get(i).add(c.multiply(secrets.get(i))).mod(Bls12381.ORDER))
        .toList();
  }

  /** Returns x + Σ y_i·m_i, the exponent of a Pointcheval-Sanders signature. */
  static BigInteger affineSum(BigInteger x, List<BigInteger> y, List<BigInteger> m) {
    return IntStream.range(0, m.size())
        .mapToObj(i -> y.get(i).multiply(m.get(i)))
        .reduce(x, BigInteger::add)
        .mod(Bls12381.ORDER);
  }
}
