package org.veilcard.mechanisms.hash;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.veilcard.credentials.BadInputException;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.CborMechanism;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * What {@code hmac}, {@code merkle} and {@code one-claim} share: the keys, and the holder's
 * signature on each binding. They differ in how the issuer's signature reaches a single claim.
 *
 * @param <E> the evidence for some claims. The issuer hands it out for all, and a holder narrows
 *     it.
 */
abstract class KeyBoundMechanism<E> extends CborMechanism {
  /** Refuses unless the issuer has signed this digest for the holder at hand. */
  interface SignatureCheck {
    void require(byte[] digest, byte[] signature);
  }

  record Stored<E>(byte[] holderSecret, E evidence) {}

  record Shown<E>(byte[] holderKey, E evidence, byte[] holderSignature) {}

  private final Class<E> evidenceType;

  KeyBoundMechanism(String name, Class<E> evidenceType) {
    super(new CborCodec(name));
    this.evidenceType = evidenceType;
  }

  /** Returns the evidence for all messages. {@code sign} signs a digest for this holder. */
  abstract E attest(List<byte[]> messages, UnaryOperator<byte[]> sign);

  /** Returns the evidence for the messages at these positions, and for no others. */
  abstract E narrow(E evidence, List<byte[]> messages, List<Integer> shown);

  /** Refuses evidence unless it leads from each message to a signature of the issuer. */
  abstract void trace(E evidence, List<byte[]> messages, SignatureCheck check);

  @Override
  public MechanismKeys generateKeys(int claims) {
    NamedClaim.requireCount(claims);
    byte[] secretKey = Ecdsa.newSecretKey();
    return codec.writeKeys(secretKey, Ecdsa.publicKeyOf(secretKey));
  }

  @Override
  public ClaimsIssuer issuer(MechanismKeys keys) {
    byte[] secretKey = codec.read(Item.SECRET_KEY, keys.secretKey(), byte[].class);
    byte[] publicKey = codec.read(Item.PUBLIC_KEY, keys.publicKey(), byte[].class);
    requirePair(Arrays.equals(Ecdsa.publicKeyOf(secretKey), publicKey));
    return claims -> {
      List<byte[]> messages = NamedClaim.messages(NamedClaim.sorted(claims));
      return new IssuanceRounds(codec)
          .then(
              byte[].class,
              holderKey -> {
                Ecdsa.readPublicKey(holderKey);
                return attest(messages, digest -> Ecdsa.sign(secretKey, signed(holderKey, digest)));
              });
    };
  }

  @Override
  protected HolderAndVerifier<?, ?> load(byte[] publicKey) {
    return new Roles(publicKey);
  }

  /** Evidence has one opening, such as a salt, for each message that it covers. */
  static void requireOpenings(List<byte[]> openings, List<byte[]> messages, int length) {
    if (openings.size() != messages.size()
        || openings.stream().anyMatch(opening -> opening.length != length)) {
      throw new BadInputException("Each claim needs an opening of " + length + " bytes");
    }
  }

  private byte[] signed(byte[] holderKey, byte[] digest) {
    return new FieldHash(name()).bytes(holderKey).bytes(digest).digest();
  }

  private final class Roles extends HolderAndVerifier<Stored<E>, Shown<E>> {
    private final ECPublicKeyParameters issuerKey;

    Roles(byte[] publicKey) {
      super(
          KeyBoundMechanism.this.codec,
          publicKey,
          CborCodec.typeOf(Stored.class, CborCodec.typeOf(evidenceType)),
          CborCodec.typeOf(Shown.class, CborCodec.typeOf(evidenceType)));
      issuerKey =
          Ecdsa.readPublicKey(
              KeyBoundMechanism.this.codec.read(Item.PUBLIC_KEY, publicKey, byte[].class));
    }

    @Override
    protected Stored<E> receive(List<byte[]> messages, IssuerLine issuer) {
      byte[] secret = Ecdsa.newSecretKey();
      return new Stored<>(secret, issuer.ask(Ecdsa.publicKeyOf(secret), evidenceType));
    }

    @Override
    protected void checkSignature(Stored<E> stored, List<byte[]> messages) {
      trace(stored.evidence(), messages, checkFor(Ecdsa.publicKeyOf(stored.holderSecret())));
    }

    @Override
    protected Shown<E> prove(
        Stored<E> stored, List<byte[]> messages, List<Integer> shown, byte[] binding) {
      return new Shown<>(
          Ecdsa.publicKeyOf(stored.holderSecret()),
          narrow(stored.evidence(), messages, shown),
          Ecdsa.sign(stored.holderSecret(), binding));
    }

    @Override
    protected void verifyProof(Shown<E> proof, List<byte[]> shown, byte[] binding) {
      Untrusted.require(
          Ecdsa.verifies(Ecdsa.readPublicKey(proof.holderKey()), binding, proof.holderSignature()),
          "The holder did not sign these claims for this query");
      trace(proof.evidence(), shown, checkFor(proof.holderKey()));
    }

    private SignatureCheck checkFor(byte[] holderKey) {
      return (digest, signature) ->
          Untrusted.require(
              Ecdsa.verifies(issuerKey, signed(holderKey, digest), signature),
              "The issuer did not sign these claims for this holder");
    }
  }
}
