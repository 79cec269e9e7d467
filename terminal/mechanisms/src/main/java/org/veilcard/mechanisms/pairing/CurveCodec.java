package org.veilcard.mechanisms.pairing;

import java.math.BigInteger;
import org.veilcard.credentials.bbs.BbsProof;
import org.veilcard.credentials.bbs.BbsSignature;
import org.veilcard.credentials.bbs.SecretCommitment;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.mechanisms.spi.ByteForms;
import org.veilcard.mechanisms.spi.CborCodec;

/**
 * Writes points compressed, and scalars in 32 bytes. Reading refuses the identity, a point outside
 * its group and a scalar out of range, so no equation in this package ever sees one.
 */
final class CurveCodec {
  private CurveCodec() {}

  static CborCodec named(String mechanism) {
    Bls12381.requireNativeLibrary();
    return new CborCodec(
        mechanism,
        new ByteForms()
            .add(G1Point.class, G1Point::encode, G1Point::decode)
            .add(G2Point.class, G2Point::encode, G2Point::decode)
            .add(BigInteger.class, Bls12381::encodeScalar, Bls12381::decodeScalar)
            .add(BbsSignature.class, BbsSignature::encode, BbsSignature::decode)
            .add(BbsProof.class, BbsProof::encode, BbsProof::decode)
            .add(SecretCommitment.class, SecretCommitment::encode, SecretCommitment::decode));
  }
}
