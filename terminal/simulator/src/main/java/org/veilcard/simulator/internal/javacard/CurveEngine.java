package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import javacard.security.CryptoException;
import javacard.security.KeyAgreement;
import javacard.security.PrivateKey;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;

/** Key agreement on P-256 as arithmetic: s·Q for PLAIN_XY and s·G + Q for PACE_GM, with any G. */
final class CurveEngine extends KeyAgreement {
  private static final ECCurve P256 = CustomNamedCurves.getByName("secp256r1").getCurve();
  private static final byte UNCOMPRESSED = 4;

  private final Hardware chip = Hardware.current();
  private final KeySlot<CurveKey> slot = new KeySlot<>(CurveKey.class);
  private final byte algorithm;

  CurveEngine(byte algorithm) {
    this.algorithm = algorithm;
  }

  @Override
  public byte getAlgorithm() {
    return algorithm;
  }

  @Override
  public void init(PrivateKey candidate) {
    chip.tally.add("ec_agreement_init_256", 1);
    CurveKey key = slot.vet(candidate);
    CryptoApi.require(
        key.number(CurveKey.FIELD).equals(P256.getField().getCharacteristic())
            && key.number(CurveKey.A).equals(P256.getA().toBigInteger())
            && key.number(CurveKey.B).equals(P256.getB().toBigInteger())
            && key.number(CurveKey.ORDER).equals(P256.getOrder()),
        CryptoException.ILLEGAL_VALUE);
    slot.fill(key);
  }

  @Override
  public short generateSecret(byte[] in, short offset, short length, byte[] out, short outOffset) {
    boolean maps = algorithm == ALG_EC_PACE_GM;
    chip.tally.add(maps ? "ec_pace_gm_256" : "ec_multiply_256", 1);
    CurveKey key = slot.key();
    BigInteger s = key.number(CurveKey.SCALAR);
    CryptoApi.require(
        s.signum() > 0 && s.compareTo(P256.getOrder()) < 0, CryptoException.ILLEGAL_VALUE);
    ECPoint q = point(Ranges.copy(in, offset, length));
    ECPoint result = maps ? point(key.part(CurveKey.G)).multiply(s).add(q) : q.multiply(s);
    CryptoApi.require(!result.isInfinity(), CryptoException.ILLEGAL_VALUE);
    return chip.output(result.getEncoded(false), out, outOffset);
  }

  private static ECPoint point(byte[] encoded) {
    CryptoApi.require(
        encoded.length == CurveKey.POINT_BYTES && encoded[0] == UNCOMPRESSED,
        CryptoException.ILLEGAL_VALUE);
    try {
      return P256.decodePoint(encoded);
    } catch (IllegalArgumentException offCurve) {
      throw new CryptoException(CryptoException.ILLEGAL_VALUE);
    }
  }
}
