package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.spi.Turns;

/**
 * U-Prove's three roles on a host, under one public key, for any number of hashed attributes.
 * Tokens have no Device, and their token and prover information are empty. Values are A_1 and up.
 */
public final class HostTokens {
  private static final byte[] EMPTY = new byte[0];
  private static final SecureRandom RANDOM = new SecureRandom();

  private final PrimeOrderGroup group;
  private final IssuerParameters parameters;

  public HostTokens(PrimeOrderGroup group, Element g0, int attributes) {
    this.group = group;
    this.parameters =
        IssuerParameters.identifiedByDigest(
            group, g0, Collections.nCopies(attributes, true), EMPTY, false);
  }

  /** Draws a private key y_0. Its public key is g_0 = g^y_0. */
  public static BigInteger newPrivateKey(PrimeOrderGroup group) {
    return group.randomScalar(RANDOM);
  }

  /** Returns the issuer's side. Offers under one key take turns within this process. */
  public TokenSigner signer(BigInteger y0, List<byte[]> values) {
    Turnstile turns = new Turnstile(parameters.generator(0), Turns.NONE);
    return new TokenSigner(group, y0, gamma(values), turns, this::draw);
  }

  /** Answers an issuer's offer. */
  public TokenBlinding blind(List<byte[]> values, Element z, TokenSigner.Offer offer) {
    TokenBlinding.Secrets secrets = new TokenBlinding.Secrets(draw(), draw(), draw());
    return new TokenBlinding(parameters, gamma(values), EMPTY, z, offer, secrets);
  }

  /** Tells whether the issuer signed a token, and whether its private key gives these values. */
  public boolean isValid(Token token, BigInteger privateKey, List<byte[]> values) {
    return token.isSignedUnder(parameters, EMPTY)
        && group.isScalar(privateKey)
        && token.h().powSecret(privateKey).equals(gamma(values));
  }

  /** Presents a token for a message, and discloses the values at these indices. */
  public Presentation present(
      Token token,
      BigInteger privateKey,
      List<byte[]> values,
      Set<Integer> indices,
      byte[] message) {
    SortedMap<Integer, byte[]> disclosed = new TreeMap<>();
    Map<Integer, BigInteger> hidden = new HashMap<>();
    byIndex(values)
        .forEach(
            (index, value) -> {
              if (indices.contains(index)) {
                disclosed.put(index, value);
              } else {
                hidden.put(index, parameters.exponent(index, value));
              }
            });
    TokenMasks masks = new TokenMasks(group, token, privateKey, hidden, this::draw);
    BigInteger c =
        new Presentation(token, disclosed, masks.commitment, List.of())
            .challenge(parameters, message, EMPTY);
    return new Presentation(token, disclosed, masks.commitment, masks.respond(c));
  }

  /** Says what is wrong with a presentation for a message; empty if it is valid. */
  public Optional<String> fault(Presentation proof, byte[] message) {
    return new PresentationVerifier(parameters, EMPTY, EMPTY).fault(proof, message, EMPTY);
  }

  private Element gamma(List<byte[]> values) {
    return parameters.represent(EMPTY, byIndex(values));
  }

  private Map<Integer, byte[]> byIndex(List<byte[]> values) {
    if (values.size() != parameters.count()) {
      throw new BadInputException(
          "The key is for " + parameters.count() + " claims, not " + values.size());
    }
    Map<Integer, byte[]> byIndex = new HashMap<>();
    values.forEach(value -> byIndex.put(byIndex.size() + 1, value));
    return byIndex;
  }

  private BigInteger draw() {
    return group.randomScalar(RANDOM);
  }
}
