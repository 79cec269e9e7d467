package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A token with its presentation proof (U-Prove 1.1, section 2.6). Maps are by attribute index.
 *
 * @param disclosed the values A_i
 * @param a the digest of the prover's commitment
 * @param responses r_0, then r_i for each hidden attribute in rising order, then a Device's r_d
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of bytes; nothing compares two.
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
  public record Pseudonym(int index, byte[] scope, Element value, byte[] a) {
    /** Stands for the Device's key where the specification expects a hidden attribute's index. */
    public static final int DEVICE_KEY = 0;
  }

  /** c~ = g^x_i g_1^o for a hidden attribute, with the digest a~ and the response r~ for o. */
  public record Commitment(Element value, byte[] a, BigInteger response) {}

  /** A presentation with neither a pseudonym nor commitments. */
  public Presentation(
      Token token, SortedMap<Integer, byte[]> disclosed, byte[] a, List<BigInteger> responses) {
    this(token, disclosed, a, responses, null, Collections.unmodifiableSortedMap(new TreeMap<>()));
  }

  /** Returns this presentation with every response changed, those of commitments included. */
  public Presentation withResponses(UnaryOperator<BigInteger> change) {
    SortedMap<Integer, Commitment> changed = new TreeMap<>(commitments);
    changed.replaceAll((i, old) -> new Commitment(old.value, old.a, change.apply(old.response)));
    return new Presentation(
        token, disclosed, a, responses.stream().map(change).toList(), pseudonym, changed);
  }

  /** The challenge c for the messages m and m_d. It does not depend on the responses. */
  BigInteger challenge(IssuerParameters parameters, byte[] message, byte[] deviceMessage) {
    return challengeDigest(parameters, message, deviceMessage).mod(parameters.group().order());
  }

  /** The challenge before it is reduced modulo q. */
  public BigInteger challengeDigest(
      IssuerParameters parameters, byte[] message, byte[] deviceMessage) {
    List<byte[]> parts = List.of(digest(parameters, message), deviceMessage);
    return new BigInteger(1, new Hash().list(parts, Hash::octets).digest());
  }

  /** c_p, the part of the challenge that a Device need not see into. */
  byte[] digest(IssuerParameters parameters, byte[] message) {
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
