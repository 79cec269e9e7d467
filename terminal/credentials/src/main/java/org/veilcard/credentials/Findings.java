package org.veilcard.credentials;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a valid proof yields, in the card's encodings.
 *
 * @param values those that it discloses, as a card holds them
 * @param pseudonym the group element at its full width, if the request has a scope
 * @param commitments the group element for each committed attribute
 * @param ciphertexts one for each inspection, in the request's order
 * @param tokenId what a second showing of the same token would repeat, in a scheme with tokens
 */
public record Findings(
    Map<AttributeRef, byte[]> values,
    Optional<byte[]> pseudonym,
    Map<AttributeRef, byte[]> commitments,
    List<BigInteger> ciphertexts,
    Optional<byte[]> tokenId) {
  /** The findings of a proof that only discloses values. */
  public static Findings of(Map<AttributeRef, byte[]> values) {
    return new Findings(values, Optional.empty(), Map.of(), List.of(), Optional.empty());
  }
}
