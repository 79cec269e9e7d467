package org.veilcard.mechanisms.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.util.Pack;

/**
 * SHA-256 over a purpose and a sequence of fields. Each is preceded by its length, and a list by
 * its count, so two different sequences never give the same input.
 */
public final class FieldHash {
  private final SHA256Digest sha256 = new SHA256Digest();

  public FieldHash(String purpose) {
    text("veilcard mechanisms 1 " + purpose);
  }

  public FieldHash number(int value) {
    sha256.update(Pack.intToBigEndian(value), 0, Integer.BYTES);
    return this;
  }

  public FieldHash bytes(byte[] field) {
    number(field.length);
    sha256.update(field, 0, field.length);
    return this;
  }

  public FieldHash text(String field) {
    return bytes(field.getBytes(UTF_8));
  }

  public FieldHash list(List<byte[]> fields) {
    number(fields.size());
    fields.forEach(this::bytes);
    return this;
  }

  public FieldHash numbers(List<Integer> values) {
    number(values.size());
    values.forEach(this::number);
    return this;
  }

  public byte[] digest() {
    byte[] digest = new byte[sha256.getDigestSize()];
    sha256.doFinal(digest, 0);
    return digest;
  }
}
