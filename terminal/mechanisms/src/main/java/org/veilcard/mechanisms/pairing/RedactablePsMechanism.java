package org.veilcard.mechanisms.pairing;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.YES;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.bbs.BbsSuite;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.CborMechanism;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * Sanders' redactable signatures (PKC 2020). A presentation has the same size however much it
 * hides; the price is a key that grows with the square of the claims. Message 0 is the holder's
 * secret, which the issuer sees only as upk = m_0·G.
 *
 * <pre>
 * key:   X = x·g    Y_i = y_i·g    YY_i = y_i·G    Z_ij = (y_i·y_j)·g, for j below i
 * sign:  S1 = u·G    S2 = u·(y_0·upk + (x + Σ y_i·m_i)·G)
 * </pre>
 *
 * No Z_ii is published: with it a holder could change message i. {@link RedactablePsRoles} presents
 * and verifies.
 */
public final class RedactablePsMechanism extends CborMechanism {
  record Secret(BigInteger x, List<BigInteger> y) {}

  /** Row i of {@code z} has the encoded Z_ij for each j below i. Only a holder decodes them. */
  record Public(G1Point x, List<G1Point> y, List<G2Point> yy, List<List<byte[]>> z) {
    Public {
      NamedClaim.requireCount(y.size() - 1);
      if (yy.size() != y.size()
          || !z.stream().map(List::size).toList().equals(range(y.size()).toList())) {
        throw new BadInputException("Its parts are for different numbers of claims");
      }
    }
  }

  /** The holder's request: upk, and a proof that it knows m_0. */
  record Application(G2Point userKey, SchnorrProof proof) {
    static SchnorrProof.Relation ownerOf(G2Point userKey) {
      return SchnorrProof.Relation.inG2(List.of(G2Point.GENERATOR, userKey));
    }
  }

  record Signed(G2Point s1, G2Point s2) {}

  public RedactablePsMechanism() {
    super(CurveCodec.named("ps-redactable"));
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, YES, YES);
  }

  @Override
  public MechanismKeys generateKeys(int claims) {
    List<BigInteger> y = CurveScalars.random(1 + NamedClaim.requireCount(claims));
    Secret secret = new Secret(CurveScalars.random(), y);
    List<G1Point> points = y.stream().map(G1Point.GENERATOR::times).toList();
    List<List<byte[]>> z =
        range(y.size())
            .map(i -> range(i).map(j -> points.get(i).times(y.get(j)).encode()).toList())
            .toList();
    List<G2Point> yy = y.stream().map(G2Point.GENERATOR::times).toList();
    return codec.writeKeys(secret, new Public(G1Point.GENERATOR.times(secret.x()), points, yy, z));
  }

  @Override
  public ClaimsIssuer issuer(MechanismKeys keys) {
    Secret secret = codec.read(Item.SECRET_KEY, keys.secretKey(), Secret.class);
    Public key = codec.read(Item.PUBLIC_KEY, keys.publicKey(), Public.class);
    requirePair(
        G1Point.GENERATOR.times(secret.x()).equals(key.x())
            && secret.y().stream().map(G1Point.GENERATOR::times).toList().equals(key.y()));
    List<BigInteger> forClaims = secret.y().subList(1, secret.y().size());
    return claims -> {
      NamedClaim.requireFit(claims.size(), forClaims.size());
      List<BigInteger> m = BbsSuite.messageScalars(NamedClaim.messages(NamedClaim.sorted(claims)));
      return new IssuanceRounds(codec)
          .afterNonce(
              Application.class,
              (nonce, asked) -> {
                Untrusted.require(
                    asked.proof().holds(Application.ownerOf(asked.userKey()), nonce),
                    "The holder did not prove that it owns its user key");
                BigInteger u = CurveScalars.random();
                G2Point s1 = G2Point.GENERATOR.times(u);
                G2Point forUser = asked.userKey().times(u.multiply(secret.y().get(0)));
                return new Signed(
                    s1, forUser.plus(s1.times(CurveScalars.affineSum(secret.x(), forClaims, m))));
              });
    };
  }

  @Override
  protected HolderAndVerifier<?, ?> load(byte[] publicKey) {
    return new RedactablePsRoles(codec, publicKey);
  }

  private static Stream<Integer> range(int end) {
    return IntStream.range(0, end).boxed();
  }
}
