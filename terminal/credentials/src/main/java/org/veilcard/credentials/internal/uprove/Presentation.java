package org.veilcard.credentials.internal.uprove;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A token with its presentation proof (U-Prove 1.1, section 2.6). Maps are by attribute index.
 *
 * @param disclosed the values A_i
 * @param a the digest of the prover's commitment
 * @param responses r_0, then r_i for each hidden attribute in rising order, then a Device's r_d
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves the internal packages.
public record Presentation(
    Token token,
    SortedMap<Integer, byte[]> disclosed,
    byte[] a,
    List<BigInteger> responses,
    @Nullable Pseudonym pseudonym,
    SortedMap<Integer, Commitment> commitments) {

  /**
   * P_s = g_s^x_p, with the digest a_p of its proof's commitment.
   *
   * @param index p: a hidden attribute, or 0 for the Device's key
   */
  record Pseudonym(int index, byte[] scope, Element value, byte[] a) {}

  /** c~ = g^x_i g_1^o for a hidden attribute, with the digest a~ and the response r~ for o. */
  record Commitment(Element value, byte[] a, BigInteger response) {}

  /** A presentation with neither a pseudonym nor commitments. */
  public Presentation(
      Token token, SortedMap<Integer, byte[]> disclosed, byte[] a, List<BigInteger> responses) {
    this(token, disclosed, a, responses, null, Collections.unmodifiableSortedMap(new TreeMap<>()));
  }

  /** The challenge c for the messages m and m_d. It does not depend on the responses. */
  BigInteger challenge(Parameters parameters, byte[] message, byte[] deviceMessage) {
    return challengeDigest(parameters, message, deviceMessage).mod(parameters.group().order());
  }

  /** The challenge before it is reduced modulo q. */
  public BigInteger challengeDigest(Parameters parameters, byte[] message, byte[] deviceMessage) {
    List<byte[]> parts = List.of(digest(parameters, message), deviceMessage);
    return new BigInteger(1, new Hash().list(parts, Hash::octets).digest());
  }

  /** c_p, the part of the challenge that a Device need not see into. */
  byte[] digest(Parameters parameters, byte[] message) {
    Hash hash =
        new Hash()
            .octets(token.identifier())
            .octets(a)
            .list(disclosed.keySet(), Hash::index)
            .list(
                disclosed.entrySet(),
                (list, value) -> list.number(parameters.exponent(value.getKey(), value.getValue())))
            .list(commitments.keySet(), Hash::index)
            .list(commitments.values(), (list, commitment) -> list.element(commitment.value()))
            .list(commitments.values(), (list, commitment) -> list.octets(commitment.a()));
    if (pseudonym == null) {
      hash.index(0).octets(new byte[0]).octets(new byte[0]);
    } else {
      hash.index(pseudonym.index()).octets(pseudonym.a()).element(pseudonym.value());
    }
    return hash.octets(message).digest();
  }
}
