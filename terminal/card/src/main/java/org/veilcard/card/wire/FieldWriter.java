package org.veilcard.card.wire;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;

/** Joins the fields of a command. A field that does not fit is a BadInputException. */
public final class FieldWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  /** Appends bytes as they are. */
  public FieldWriter bytes(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  /** Appends an unsigned big-endian number, padded to a width in bytes. */
  public FieldWriter number(BigInteger value, int width) {
    if (value.signum() < 0 || value.bitLength() > Byte.SIZE * width) {
      throw new BadInputException("A number does not fit its field of " + width + " bytes.");
    }
    return bytes(BigIntegers.asUnsignedByteArray(width, value));
  }

  /** Appends an unsigned big-endian number, padded to a width in bytes. */
  public FieldWriter number(long value, int width) {
    return number(BigInteger.valueOf(value), width);
  }

  /** Appends one length byte and the value. */
  public FieldWriter lv(byte[] value) {
    return number(value.length, 1).bytes(value);
  }

  /** The fields so far. */
  public byte[] toBytes() {
    return out.toByteArray();
  }
}
