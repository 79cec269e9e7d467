package org.veilcard.credentials.bbs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.List;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.util.Pack;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/** Points, scalars and integers, serialised one after another as the draft does it. */
final class HashInput {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  /** Starts the input of a proof that is Veilcard's own. A letter tells those proofs apart. */
  static HashInput tagged(char letter, BbsDomain domain) {
    return new HashInput().raw(("VC-BBS-" + letter).getBytes(US_ASCII)).scalars(domain.scalar());
  }

  HashInput raw(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  HashInput integer(long value) {
    return raw(Pack.longToBigEndian(value));
  }

  HashInput withLength(byte[] bytes) {
    return integer(bytes.length).raw(bytes);
  }

  HashInput points(G1Point... points) {
    return points(List.of(points));
  }

  HashInput points(List<G1Point> points) {
    points.forEach(point -> raw(point.encode()));
    return this;
  }

  HashInput scalars(BigInteger... scalars) {
    return scalars(List.of(scalars));
  }

  HashInput scalars(List<BigInteger> scalars) {
    scalars.forEach(scalar -> raw(Bls12381.encodeScalar(scalar)));
    return this;
  }

  byte[] bytes() {
    return out.toByteArray();
  }

  byte[] sha256() {
    SHA256Digest digest = new SHA256Digest();
    digest.update(bytes(), 0, out.size());
    byte[] hash = new byte[digest.getDigestSize()];
    digest.doFinal(hash, 0);
    return hash;
  }

  /** The last 31 bytes of the SHA-256. That is below r, so a card need not reduce it. */
  BigInteger shortChallenge() {
    byte[] hash = sha256();
    return new BigInteger(1, hash, 1, hash.length - 1);
  }
}
