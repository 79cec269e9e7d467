package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import java.util.List;
import javacard.security.CryptoException;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.jspecify.annotations.Nullable;

/** NIST P-256, by Bouncy Castle. */
final class ChipP256 implements ChipCurve {
  private static final ECCurve P256 = CustomNamedCurves.getByName("secp256r1").getCurve();

  @Override
  public List<BigInteger> parameters() {
    return List.of(
        P256.getField().getCharacteristic(),
        P256.getA().toBigInteger(),
        P256.getB().toBigInteger(),
        P256.getOrder());
  }

  @Override
  public byte[] multiply(BigInteger scalar, byte[] point, byte @Nullable [] addend) {
    ECPoint product = decode(point).multiply(scalar);
    ECPoint result = addend == null ? product : product.add(decode(addend));
    CryptoApi.require(!result.isInfinity(), CryptoException.ILLEGAL_VALUE);
    return result.getEncoded(false);
  }

  private static ECPoint decode(byte[] encoded) {
    try {
      return P256.decodePoint(encoded);
    } catch (IllegalArgumentException offCurve) {
      throw new CryptoException(CryptoException.ILLEGAL_VALUE);
    }
  }
}
