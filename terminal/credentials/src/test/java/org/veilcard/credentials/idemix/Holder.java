package org.veilcard.credentials.idemix;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.spi.Octets;

/** One credential in place of a card, for an issuer of the public API, with a knob for cheating. */
public final class Holder {
  private final SecureRandom random = new SecureRandom();
  private final IdemixHolder holder;
  private final List<BigInteger> attributes;
  private IdemixHolder.Pending pending;
  private IdemixHolder.Signed signed;

  /**
   * Extra bits for the masks named e, v, m, v' or s: the equations still hold, the bounds do not.
   */
  final Map<String, Integer> longerMasks = new HashMap<>();

  Holder(Issuer issuer, List<byte[]> values) {
    holder = new IdemixHolder(keyOf(issuer).verifyingKey().numbers(), this::mask);
    attributes = values.stream().map(Octets::number).toList();
  }

  /** Runs an issuance, and checks the issuer's reply as a card does. */
  public static Holder issuedBy(Issuer issuer, Map<String, ?> values) {
    return issuedRaw(issuer, AttributeValues.encode(issuer.scheme(), issuer.type(), values));
  }

  static Holder issuedRaw(Issuer issuer, List<byte[]> values) {
    Holder holder = new Holder(issuer, values);
    CredentialSigner issuance = keyOf(issuer).begin(values);
    IssuerSignature reply = issuance.sign(holder.commit(issuance));
    BigInteger context = Octets.number(issuance.context());
    holder.signed = holder.holder.accept(holder.pending, context, holder.attributes, reply);
    return holder;
  }

  static IdemixSigningKey keyOf(Issuer issuer) {
    return (IdemixSigningKey) issuer.signingKey();
  }

  Commitment commit(CredentialSigner issuance) {
    pending = holder.commit(Octets.number(issuance.context()), Octets.number(issuance.nonce()));
    return pending.commitment();
  }

  /** Answers a challenge honestly. */
  public Proof answer(Challenge challenge) {
    return wrap(challenge, prove(challenge, challenge.request().clauses().only().disclosed()));
  }

  static Proof wrap(Challenge challenge, DisclosureProof proof) {
    return Proof.of(challenge.request(), challenge.nonce(), proof.toJson());
  }

  DisclosureProof prove(Challenge challenge, Set<Integer> disclose) {
    BigInteger context = Octets.number(challenge.request().context());
    return holder.prove(signed, attributes, disclose, context, Octets.number(challenge.nonce()));
  }

  private BigInteger mask(String name, int usualBits) {
    int bits = usualBits + longerMasks.getOrDefault(name, 0);
    return new BigInteger(bits, random).setBit(bits - 1);
  }
}
