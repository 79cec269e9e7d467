package org.veilcard.simulator.internal.javacard;

import java.math.BigInteger;
import java.util.stream.Stream;
import javacard.security.CryptoException;
import javacard.security.KeyAgreement;
import javacard.security.PrivateKey;
import org.veilcard.simulator.Quirk;

/** Key agreement as arithmetic: s·Q for PLAIN_XY and s·G + Q for PACE_GM, with any G. */
final class CurveEngine extends KeyAgreement {
  private static final byte UNCOMPRESSED = 4;
  private static final int BLINDING_BYTES = 4;

  private final Hardware chip = Hardware.current();
  private final KeySlot<CurveKey> slot = new KeySlot<>(CurveKey.class);
  private final byte algorithm;

  /** How many times the order is added to the scalar, until the next {@link #init}. */
  private BigInteger blinding = BigInteger.ZERO;

  CurveEngine(byte algorithm) {
    this.algorithm = algorithm;
  }

  @Override
  public byte getAlgorithm() {
    return algorithm;
  }

  @Override
  public void init(PrivateKey candidate) {
    CurveKey key = slot.vet(candidate);
    chip.tally.add(key.term("ec_agreement_init"), 1);
    Stream<Integer> parts = Stream.of(CurveKey.FIELD, CurveKey.A, CurveKey.B, CurveKey.ORDER);
    require(parts.map(key::number).toList().equals(key.curve().parameters()));
    require(!key.isWide() || !chip.spec.has(Quirk.NO_BLS12_381));
    if (chip.spec.has(Quirk.EXACT_CURVE_SIZES)) {
      require(key.number(CurveKey.FIELD).bitLength() == key.getSize());
      require(key.part(CurveKey.ORDER).length == key.width());
      require(key.part(CurveKey.SCALAR).length == key.width());
    }
    if (chip.spec.has(Quirk.BLINDS_SCALARS)) {
      blinding = new BigInteger(1, chip.random(BLINDING_BYTES));
    }
    slot.fill(key);
  }

  @Override
  public short generateSecret(byte[] in, short offset, short length, byte[] out, short outOffset) {
    boolean maps = algorithm == ALG_EC_PACE_GM;
    CurveKey key = slot.key();
    chip.tally.add(key.term(maps ? "ec_pace_gm" : "ec_multiply"), 1);
    BigInteger s = key.number(CurveKey.SCALAR);
    BigInteger order = key.number(CurveKey.ORDER);
    require(s.signum() > 0 && s.compareTo(order) < 0);
    s = s.add(order.multiply(blinding));
    byte[] q = point(key, Ranges.copy(in, offset, length));
    byte[] result =
        maps
            ? key.curve().multiply(s, point(key, key.part(CurveKey.G)), q)
            : key.curve().multiply(s, q, null);
    return chip.output(result, out, outOffset);
  }

  private static byte[] point(CurveKey key, byte[] encoded) {
    require(encoded.length == 1 + 2 * key.width() && encoded[0] == UNCOMPRESSED);
    return encoded;
  }

  private static void require(boolean condition) {
    CryptoApi.require(condition, CryptoException.ILLEGAL_VALUE);
  }
}
