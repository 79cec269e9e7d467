package org.veilcard.credentials.bbs;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.PairingProduct;

/**
 * What all signatures and proofs of one kind share: a public key, a header and a number of
 * messages. Messages are scalars, and their indices start at 0. Immutable.
 */
public final class BbsDomain {
  private final BbsPublicKey publicKey;
  private final byte[] header;
  private final List<G1Point> generators;
  private final BigInteger scalar;
  private final G1Point base;

  public BbsDomain(BbsPublicKey publicKey, byte[] header, int messageCount) {
    if (messageCount < 0 || messageCount > BbsSuite.MOST_MESSAGES) {
      throw new BadInputException(
          "BBS signs up to " + BbsSuite.MOST_MESSAGES + " messages, not " + messageCount);
    }
    this.publicKey = publicKey;
    this.header = header.clone();
    List<G1Point> all = BbsSuite.generators(messageCount);
    generators = all.subList(1, all.size());
    scalar =
        BbsSuite.hash(
            new HashInput()
                .raw(publicKey.encode())
                .integer(messageCount)
                .points(all)
                .raw(BbsSuite.tag(""))
                .withLength(header));
    base = BbsSuite.P1.plus(all.get(0).times(scalar));
  }

  public BbsPublicKey publicKey() {
    return publicKey;
  }

  public byte[] header() {
    return header.clone();
  }

  public int messageCount() {
    return generators.size();
  }

  /** The draft's {@code domain}: the hash of key, generators and header. */
  public BigInteger scalar() {
    return scalar;
  }

  /** P1 + domain·Q1, the part of B that no message changes. */
  public G1Point base() {
    return base;
  }

  /** H_i, for each message i. */
  public List<G1Point> generators() {
    return generators;
  }

  /** B = P1 + domain·Q1 + Σ m_i·H_i, the point that a signature signs. */
  public G1Point represent(List<BigInteger> messages) {
    requireCount(messages.size());
    return base.plus(G1Point.sumOfProducts(generators, messages));
  }

  /** Σ x_i·H_i, over the indices in the map. */
  G1Point combine(Map<Integer, BigInteger> scalars) {
    return G1Point.sumOfProducts(
        scalars.keySet().stream().map(generators::get).toList(), List.copyOf(scalars.values()));
  }

  /** Tells whether {@code multiple} is SK times {@code point}, by a pairing with W. */
  boolean isMultipleByKey(G1Point point, G1Point multiple) {
    return PairingProduct.relates(point, publicKey.w(), multiple);
  }

  void requireCount(int count) {
    if (count != messageCount()) {
      throw new BadInputException("There are " + count + " messages, not " + messageCount());
    }
  }
}
