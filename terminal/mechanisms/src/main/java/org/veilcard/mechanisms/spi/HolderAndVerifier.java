package org.veilcard.mechanisms.spi;

import com.fasterxml.jackson.databind.JavaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.ClaimQuery;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsVerifier;
import org.veilcard.mechanisms.spi.CborCodec.Item;

/**
 * The two roles that need only the public key. This class deals with names, queries and bytes. A
 * subclass is the mathematics: it sees each claim as a message of 32 bytes, and each query as a
 * <i>binding</i>, a digest of the key, the audience, the nonce and the disclosed claims.
 *
 * @param <S> the record that a holder stores beside the claims: signature and secret
 * @param <P> the record that goes to a verifier beside the disclosed claims
 */
public abstract class HolderAndVerifier<S, P> implements ClaimsHolder, ClaimsVerifier {
  /** A credential or a presentation. */
  record WithClaims<T>(List<NamedClaim> claims, T body) {}

  /** A presentation that fits its query, and whose proof is yet to be verified. */
  public record Unverified<P>(
      Map<String, String> claims, P proof, List<byte[]> shown, byte[] binding) {}

  private final CborCodec codec;
  private final byte[] keyDigest;
  private final JavaType credentialType;
  private final JavaType presentationType;

  protected HolderAndVerifier(
      CborCodec codec, byte[] publicKey, Class<S> signatureType, Class<P> proofType) {
    this(codec, publicKey, CborCodec.typeOf(signatureType), CborCodec.typeOf(proofType));
  }

  /** For records that are generic themselves. */
  protected HolderAndVerifier(
      CborCodec codec, byte[] publicKey, JavaType signatureType, JavaType proofType) {
    this.codec = codec;
    this.keyDigest = Octets.sha256(publicKey);
    this.credentialType = CborCodec.typeOf(WithClaims.class, signatureType);
    this.presentationType = CborCodec.typeOf(WithClaims.class, proofType);
  }

  /** Runs the holder's side of an issuance. The result is checked afterwards. */
  protected abstract S receive(List<byte[]> messages, IssuerLine issuer);

  /** Refuses a signature unless it is the issuer's, on these messages and the stored secret. */
  protected abstract void checkSignature(S signature, List<byte[]> messages);

  /** Proves the messages at the positions {@code shown}, and the secret, for one binding. */
  protected abstract P prove(
      S signature, List<byte[]> messages, List<Integer> shown, byte[] binding);

  /** Refuses a proof unless it holds for these messages and this binding. */
  protected abstract void verifyProof(P proof, List<byte[]> shown, byte[] binding);

  @Override
  public final byte[] obtain(Map<String, String> claims, UnaryOperator<byte[]> issuer) {
    return store(claims, issuer, this::receive);
  }

  /** Checks and serialises the signature that {@code issuance} gets for the claims' messages. */
  protected final byte[] store(
      Map<String, String> claims,
      UnaryOperator<byte[]> issuer,
      BiFunction<List<byte[]>, IssuerLine, S> issuance) {
    List<NamedClaim> sorted = NamedClaim.sorted(claims);
    S signature = issuance.apply(NamedClaim.messages(sorted), new IssuerLine(codec, issuer));
    byte[] credential = codec.write(Item.CREDENTIAL, new WithClaims<>(sorted, signature));
    check(credential);
    return credential;
  }

  @Override
  public final Map<String, String> check(byte[] credential) {
    return Untrusted.refusingBadInput(
        () -> {
          WithClaims<S> stored = readCredential(credential);
          checkSignature(stored.body(), NamedClaim.messages(stored.claims()));
          return NamedClaim.toMap(stored.claims());
        });
  }

  @Override
  public final byte[] present(byte[] credential, ClaimQuery query) {
    WithClaims<S> stored = readCredential(credential);
    List<String> names = stored.claims().stream().map(NamedClaim::name).toList();
    List<Integer> shown = new ArrayList<>();
    for (String name : query.names()) {
      if (!names.contains(name)) {
        throw new BadInputException("The credential has no claim " + Choices.quote(name));
      }
      shown.add(names.indexOf(name));
    }
    List<byte[]> messages = NamedClaim.messages(stored.claims());
    byte[] binding = binding(query, ClaimPositions.pick(messages, shown));
    return codec.write(
        Item.PRESENTATION,
        new WithClaims<>(
            ClaimPositions.pick(stored.claims(), shown),
            prove(stored.body(), messages, shown, binding)));
  }

  @Override
  public final Map<String, String> verify(byte[] presentation, ClaimQuery query) {
    Unverified<P> read = readPresentation(presentation, query);
    return Untrusted.refusingBadInput(
        () -> {
          verifyProof(read.proof(), read.shown(), read.binding());
          return read.claims();
        });
  }

  protected final Unverified<P> readPresentation(byte[] presentation, ClaimQuery query) {
    WithClaims<P> read =
        Untrusted.refusingBadInput(
            () -> codec.read(Item.PRESENTATION, presentation, presentationType));
    Untrusted.requireAnswer(query, read.claims().stream().map(NamedClaim::name).toList());
    List<byte[]> shown = NamedClaim.messages(read.claims());
    return new Unverified<>(
        NamedClaim.toMap(read.claims()), read.body(), shown, binding(query, shown));
  }

  private WithClaims<S> readCredential(byte[] credential) {
    WithClaims<S> stored = codec.read(Item.CREDENTIAL, credential, credentialType);
    NamedClaim.requireCount(stored.claims().size());
    return stored;
  }

  private byte[] binding(ClaimQuery query, List<byte[]> shown) {
    return new FieldHash("binding")
        .bytes(keyDigest)
        .text(query.audience())
        .text(query.nonce())
        .list(shown)
        .digest();
  }
}
