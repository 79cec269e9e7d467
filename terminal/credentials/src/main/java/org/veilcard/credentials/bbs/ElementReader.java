package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/** Reads points and then scalars, each checked. Every fault is a {@link BadInputException}. */
final class ElementReader {
  private final ByteBuffer in;

  /** Checks that the bytes are as long as that many points and scalars. */
  ElementReader(String what, byte[] encoded, int points, int scalars) {
    if (encoded.length != points * G1Point.BYTES + scalars * Bls12381.SCALAR_BYTES) {
      throw new BadInputException(what + " cannot have " + encoded.length + " bytes");
    }
    in = ByteBuffer.wrap(encoded);
  }

  G1Point point() {
    return G1Point.decode(take(G1Point.BYTES));
  }

  BigInteger scalar() {
    return Bls12381.decodeScalar(take(Bls12381.SCALAR_BYTES));
  }

  List<BigInteger> scalars(int count) {
    List<BigInteger> scalars = new ArrayList<>();
    while (scalars.size() < count) {
      scalars.add(scalar());
    }
    return scalars;
  }

  private byte[] take(int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
