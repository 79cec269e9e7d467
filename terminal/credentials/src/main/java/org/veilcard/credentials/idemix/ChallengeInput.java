package org.veilcard.credentials.idemix;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.ASN1Integer;
import org.veilcard.credentials.spi.Octets;

/** The bytes whose SHA-256 is the challenge of a compound proof. */
public final class ChallengeInput {
  private static final byte SEQUENCE = 0x30;
  private static final byte TWO_LENGTH_BYTES = (byte) 0x82;

  private ChallengeInput() {}

  /** Returns gabi's context for the digest D. The leading bit gives D a fixed place in the DER. */
  public static BigInteger context(byte[] digest) {
    return Octets.number(digest).setBit(Byte.SIZE * Octets.HASH_LENGTH);
  }

  /** Returns the DER that gabi's H takes, but with two length bytes even for a short sequence. */
  public static byte[] of(byte[] digest, List<BigInteger> contributions, byte[] nonce) {
    List<BigInteger> numbers = new ArrayList<>();
    numbers.add(BigInteger.valueOf(contributions.size() + 2L));
    numbers.add(context(digest));
    numbers.addAll(contributions);
    numbers.add(Octets.number(nonce));
    byte[] body = Octets.join(numbers.stream().map(ChallengeInput::der).toArray(byte[][]::new));
    byte[] length = Octets.fixed(BigInteger.valueOf(body.length), Short.BYTES);
    return Octets.join(new byte[] {SEQUENCE, TWO_LENGTH_BYTES}, length, body);
  }

  private static byte[] der(BigInteger number) {
    try {
      return new ASN1Integer(number).getEncoded();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
