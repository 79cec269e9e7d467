package org.veilcard.mechanisms.pairing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.YES;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.bbs.BbsDomain;
import org.veilcard.credentials.bbs.BbsProof;
import org.veilcard.credentials.bbs.BbsPublicKey;
import org.veilcard.credentials.bbs.BbsSecretKey;
import org.veilcard.credentials.bbs.BbsSignature;
import org.veilcard.credentials.bbs.BbsSuite;
import org.veilcard.credentials.bbs.SecretCommitment;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.CborMechanism;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.FreshBytes;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * The CFRG draft's BBS, with the holder's secret as message 0, and its forerunner BBS+.
 *
 * <p>A BBS+ signature (A, e, s) is a BBS signature on one more message, the issuer's random s,
 * which is never disclosed. So both run on the same code, and BBS+ pays for one more generator.
 */
public final class BbsMechanism extends CborMechanism {
  /** The signature (A, e), with s for BBS+ and an empty list for BBS. */
  record Signed(BbsSignature signature, List<BigInteger> s) {}

  record Stored(BigInteger secret, Signed signed) {}

  record Shown(List<Integer> positions, BbsProof proof) {}

  /** The messages before the claims: the holder's secret, and in BBS+ also s. */
  private final int offset;

  private BbsMechanism(String name, int offset) {
    super(CurveCodec.named(name));
    this.offset = offset;
  }

  public static BbsMechanism draft() {
    return new BbsMechanism("bbs", 1);
  }

  public static BbsMechanism plus() {
    return new BbsMechanism("bbs-plus", 2);
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, YES, YES);
  }

  @Override
  public Optional<Scheme> cardScheme() {
    return offset == 1 ? Optional.of(Scheme.BBS) : Optional.empty();
  }

  @Override
  public MechanismKeys generateKeys(int claims) {
    NamedClaim.requireCount(claims);
    BbsSecretKey key = BbsSecretKey.generate(FreshBytes.RANDOM);
    return codec.writeKeys(key.encode(), key.publicKey().w());
  }

  @Override
  public ClaimsIssuer issuer(MechanismKeys keys) {
    BbsSecretKey key =
        BbsSecretKey.decode(codec.read(Item.SECRET_KEY, keys.secretKey(), byte[].class));
    Roles roles = load(keys.publicKey());
    requirePair(key.publicKey().equals(roles.key));
    return claims -> {
      List<byte[]> messages = NamedClaim.messages(NamedClaim.sorted(claims));
      BbsDomain domain = roles.domain(messages.size());
      return new IssuanceRounds(codec)
          .afterNonce(
              SecretCommitment.class,
              (nonce, commitment) -> {
                Untrusted.require(
                    commitment.isValid(domain, nonce), "The holder's commitment does not verify");
                List<BigInteger> s = CurveScalars.random(offset - 1);
                return new Signed(
                    BbsSignature.signBlind(key, domain, commitment, after(s, messages)), s);
              });
    };
  }

  @Override
  protected Roles load(byte[] publicKey) {
    return new Roles(codec, publicKey);
  }

  private static List<BigInteger> after(List<BigInteger> first, List<byte[]> messages) {
    return Stream.concat(first.stream(), BbsSuite.messageScalars(messages).stream()).toList();
  }

  private final class Roles extends HolderAndVerifier<Stored, Shown> {
    private final BbsPublicKey key;
    private final Map<Integer, BbsDomain> domains = new ConcurrentHashMap<>();

    Roles(CborCodec codec, byte[] publicKey) {
      super(codec, publicKey, Stored.class, Shown.class);
      key = new BbsPublicKey(codec.read(Item.PUBLIC_KEY, publicKey, G2Point.class));
    }

    BbsDomain domain(int claims) {
      return domains.computeIfAbsent(
          NamedClaim.requireCount(claims),
          count -> new BbsDomain(key, name().getBytes(US_ASCII), offset + count));
    }

    @Override
    protected Stored receive(List<byte[]> messages, IssuerLine issuer) {
      BigInteger secret = CurveScalars.random();
      SecretCommitment commitment =
          SecretCommitment.of(
              domain(messages.size()), secret, issuer.opening(byte[].class), FreshBytes.RANDOM);
      return new Stored(secret, issuer.ask(commitment, Signed.class));
    }

    @Override
    protected void checkSignature(Stored stored, List<byte[]> messages) {
      Untrusted.require(
          stored.signed().signature().isValid(domain(messages.size()), scalars(stored, messages)),
          "The issuer did not sign these claims for this holder");
    }

    @Override
    protected Shown prove(
        Stored stored, List<byte[]> messages, List<Integer> shown, byte[] binding) {
      return new Shown(
          shown,
          BbsProof.generate(
              domain(messages.size()),
              stored.signed().signature(),
              scalars(stored, messages),
              shown.stream().map(position -> offset + position).collect(Collectors.toSet()),
              binding,
              FreshBytes.RANDOM));
    }

    @Override
    protected void verifyProof(Shown proof, List<byte[]> shown, byte[] binding) {
      int claims = shown.size() + proof.proof().mHats().size() - offset;
      Map<Integer, BigInteger> disclosed = new HashMap<>();
      ClaimPositions.place(proof.positions(), BbsSuite.messageScalars(shown), claims)
          .forEach((position, scalar) -> disclosed.put(offset + position, scalar));
      Untrusted.require(
          proof.proof().isValid(domain(claims), disclosed, binding),
          "The proof does not hold for these claims and this query");
    }

    private List<BigInteger> scalars(Stored stored, List<byte[]> messages) {
      List<BigInteger> first = new ArrayList<>(List.of(stored.secret()));
      first.addAll(stored.signed().s());
      return after(first, messages);
    }
  }
}
