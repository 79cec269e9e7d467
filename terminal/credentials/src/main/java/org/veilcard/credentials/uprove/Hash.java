package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.util.BigIntegers;
import org.bouncycastle.util.Pack;

/** SHA-256 over the input encoding of U-Prove 1.1, section 2.2. Null is the empty octet string. */
final class Hash {
  private final SHA256Digest sha256 = new SHA256Digest();

  /** H(element), the form in which a proof carries its commitments. */
  static byte[] of(Element element) {
    return new Hash().element(element).digest();
  }

  Hash raw(byte[] bytes) {
    sha256.update(bytes, 0, bytes.length);
    return this;
  }

  Hash octet(int value) {
    sha256.update((byte) value);
    return this;
  }

  /** A length, a count or an attribute's index. */
  Hash index(int value) {
    return raw(Pack.intToBigEndian(value));
  }

  Hash octets(byte[] bytes) {
    return index(bytes.length).raw(bytes);
  }

  /** A number without leading zeros; zero itself takes one byte. */
  Hash number(BigInteger value) {
    return octets(BigIntegers.asUnsignedByteArray(value));
  }

  Hash element(Element element) {
    return octets(element.octets());
  }

  <T> Hash list(Collection<T> items, BiConsumer<Hash, T> encoding) {
    index(items.size());
    items.forEach(item -> encoding.accept(this, item));
    return this;
  }

  byte[] digest() {
    byte[] digest = new byte[sha256.getDigestSize()];
    sha256.doFinal(digest, 0);
    return digest;
  }

  /** The digest as a number modulo q. */
  BigInteger scalar(PrimeOrderGroup group) {
    return new BigInteger(1, digest()).mod(group.order());
  }
}
