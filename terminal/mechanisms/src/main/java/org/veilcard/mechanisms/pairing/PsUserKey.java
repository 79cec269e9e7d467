package org.veilcard.mechanisms.pairing;

import java.math.BigInteger;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/**
 * A user's key pair under one {@code ps} issuer. The issuer sees the public key, and a verifier
 * never does. {@link PsRoles} makes and reads them.
 */
public final class PsUserKey {
  final BigInteger secret;
  final G1Point point;

  PsUserKey(BigInteger secret, G1Point point) {
    this.secret = secret;
    this.point = point;
  }

  /** Returns (k·sk, k·upk) for a random k: a key that an issuer cannot link to this one. */
  public PsUserKey randomised() {
    BigInteger k = CurveScalars.random();
    return new PsUserKey(secret.multiply(k).mod(Bls12381.ORDER), point.times(k));
  }

  public byte[] secretKey() {
    return Bls12381.encodeScalar(secret);
  }

  public byte[] publicKey() {
    return point.encode();
  }
}
