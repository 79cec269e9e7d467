package org.veilcard.mechanisms.uprove;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.YES;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.HostTokens;
import org.veilcard.credentials.uprove.Presentation;
import org.veilcard.credentials.uprove.PrimeOrderGroup;
import org.veilcard.credentials.uprove.Token;
import org.veilcard.credentials.uprove.TokenBlinding;
import org.veilcard.credentials.uprove.TokenSigner;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.IssuanceSession;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.ByteForms;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.CborMechanism;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * U-Prove 1.1 on P-256, with a holder on the host. A credential is one token, whose private key is
 * the holder's secret. Each presentation shows the token's public key, so a holder who must not be
 * linked obtains a credential for each. Claim i is attribute i + 1.
 */
public final class UProveMechanism extends CborMechanism {
  private static final PrimeOrderGroup GROUP = PrimeOrderGroup.p256();

  record Public(Element g0, int claims) {
    Public {
      NamedClaim.requireCount(claims);
    }
  }

  record Opening(Element z, TokenSigner.Offer offer) {}

  record Stored(BigInteger privateKey, Token token) {}

  record Shown(List<Integer> positions, Token token, byte[] a, List<BigInteger> responses) {}

  public UProveMechanism() {
    super(
        new CborCodec(
            "u-prove",
            new ByteForms().add(Element.class, Element::cardBytes, UProveMechanism::element)));
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, PARTLY, YES);
  }

  @Override
  public Optional<Scheme> cardScheme() {
    return Optional.of(Scheme.UPROVE_P256);
  }

  @Override
  public MechanismKeys generateKeys(int claims) {
    BigInteger y0 = HostTokens.newPrivateKey(GROUP);
    return codec.writeKeys(y0, new Public(GROUP.generator().powSecret(y0), claims));
  }

  @Override
  public ClaimsIssuer issuer(MechanismKeys keys) {
    BigInteger y0 =
        codec.read(Item.SECRET_KEY, keys.secretKey(), BigInteger.class).mod(GROUP.order());
    Roles roles = load(keys.publicKey());
    requirePair(GROUP.generator().powSecret(y0).equals(roles.key.g0()));
    return claims ->
        new TokenSession(
            codec, roles.tokens.signer(y0, NamedClaim.messages(NamedClaim.sorted(claims))));
  }

  @Override
  protected Roles load(byte[] publicKey) {
    return new Roles(codec, publicKey);
  }

  private static Element element(byte[] bytes) {
    try {
      return GROUP.fromCardBytes(bytes);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("An element is " + e.getMessage(), e);
    }
  }

  /** From its offer to its response, a session holds the key's turn, which closing it gives up. */
  private static final class TokenSession implements IssuanceSession {
    private final IssuanceRounds rounds;
    private volatile TokenSigner.@Nullable Round round;

    TokenSession(CborCodec codec, TokenSigner signer) {
      rounds =
          new IssuanceRounds(codec)
              .opening(() -> new Opening(signer.z(), open(signer)))
              .then(BigInteger.class, c -> Objects.requireNonNull(round).respond(c));
    }

    private TokenSigner.Offer open(TokenSigner signer) {
      try {
        TokenSigner.Round opened = signer.open();
        round = opened;
        return opened.offer;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public byte[] answer(byte[] message) {
      try {
        return rounds.answer(message);
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    @Override
    public void close() {
      rounds.close();
      Optional.ofNullable(round).ifPresent(TokenSigner.Round::close);
    }
  }

  private static final class Roles extends HolderAndVerifier<Stored, Shown> {
    private final Public key;
    private final HostTokens tokens;

    Roles(CborCodec codec, byte[] publicKey) {
      super(codec, publicKey, Stored.class, Shown.class);
      key = codec.read(Item.PUBLIC_KEY, publicKey, Public.class);
      tokens = new HostTokens(GROUP, key.g0(), key.claims());
    }

    @Override
    protected Stored receive(List<byte[]> messages, IssuerLine issuer) {
      Opening opening = issuer.opening(Opening.class);
      TokenBlinding blinding = tokens.blind(messages, opening.z(), opening.offer());
      BigInteger r = issuer.ask(blinding.blindedChallenge(), BigInteger.class);
      return new Stored(blinding.privateKey(), blinding.unblind(r));
    }

    @Override
    protected void checkSignature(Stored stored, List<byte[]> messages) {
      Untrusted.require(
          tokens.isValid(stored.token(), stored.privateKey(), messages),
          "The issuer did not sign these claims for this holder");
    }

    @Override
    protected Shown prove(
        Stored stored, List<byte[]> messages, List<Integer> shown, byte[] binding) {
      Set<Integer> indices = shown.stream().map(at -> 1 + at).collect(Collectors.toSet());
      Presentation proof =
          tokens.present(stored.token(), stored.privateKey(), messages, indices, binding);
      return new Shown(shown, proof.token(), proof.a(), proof.responses());
    }

    @Override
    protected void verifyProof(Shown proof, List<byte[]> shown, byte[] binding) {
      SortedMap<Integer, byte[]> disclosed = new TreeMap<>();
      ClaimPositions.place(proof.positions(), shown, key.claims())
          .forEach((position, message) -> disclosed.put(1 + position, message));
      Optional<String> fault =
          tokens.fault(
              new Presentation(proof.token(), disclosed, proof.a(), proof.responses()), binding);
      if (fault.isPresent()) {
        throw new RefusedException(fault.get());
      }
    }
  }
}
