package org.veilcard.credentials.uprove;

import java.io.IOException;
import java.math.BigInteger;

/**
 * A Device's public key h_d, blinded so that no two issuances can be linked, with a proof that the
 * Device knows both exponents. Without one, a key with a factor g_i^k would get a token whose
 * attribute i is k higher (U-Prove 1.1, section 3.7).
 *
 * @param key g_d^x_d g^t, for a fresh t that the card takes out of the issuer's messages again
 * @param challenge the digest c, not reduced modulo q
 * @param response w - c x_d
 * @param blindingResponse w' - c t
 */
public record DeviceProof(
    Element key, BigInteger challenge, BigInteger response, BigInteger blindingResponse) {
  static final int NONCE_BYTES = 32;

  /** Sets the challenge apart from x_t, whose input starts with 1, and from a showing's. */
  private static final int PURPOSE = 2;

  /** The card, as the issuer meets it. */
  @FunctionalInterface
  public interface Device {
    DeviceProof introduce(byte[] nonce) throws IOException;
  }

  /** c = H(02, P, TI, nonce, key, g_d^w g^w'). */
  static BigInteger challenge(
      IssuerParameters parameters,
      byte[] tokenInformation,
      byte[] nonce,
      Element key,
      Element power) {
    Hash hash = new Hash().octet(PURPOSE).octets(parameters.digest()).octets(tokenInformation);
    return new BigInteger(1, hash.octets(nonce).element(key).element(power).digest());
  }

  boolean holds(IssuerParameters parameters, byte[] tokenInformation, byte[] nonce) {
    Element base = parameters.group().recommended(PrimeOrderGroup.DEVICE_INDEX);
    Element power =
        base.pow(response)
            .times(parameters.group().generator().pow(blindingResponse))
            .times(key.pow(challenge));
    return !key.isIdentity()
        && challenge.equals(challenge(parameters, tokenInformation, nonce, key, power));
  }
}
