package org.veilcard.mechanisms.pairing;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.YES;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.CborMechanism;
import org.veilcard.mechanisms.spi.NamedClaim;

/**
 * Pointcheval-Sanders signatures on claims and a user's key, the form that Findora uses.
 *
 * <pre>
 * key:   XX = x·G    YY_i = y_i·G    ZZ = z·G    Z = z·g        user key: upk = sk·Z
 * sign:  s1 = u·g    s2 = u·(upk + (x + Σ y_i·m_i)·g)
 * </pre>
 *
 * {@link PsIssuer} signs, and {@link PsRoles} presents and verifies them.
 */
public final class PsMechanism extends CborMechanism {
  record Secret(BigInteger x, BigInteger z, List<BigInteger> y) {}

  record Public(G2Point xx, G2Point zz, G1Point z, List<G2Point> yy) {
    Public {
      NamedClaim.requireCount(yy.size());
    }

    SchnorrProof.Relation ownerOf(G1Point userKey) {
      return SchnorrProof.Relation.inG1(List.of(z, userKey));
    }
  }

  /** The holder's request: its public key, and a proof that it knows sk. */
  record Application(G1Point userKey, SchnorrProof proof) {}

  record Signed(G1Point s1, G1Point s2) {}

  public PsMechanism() {
    super(CurveCodec.named("ps"));
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, YES, YES);
  }

  @Override
  public MechanismKeys generateKeys(int claims) {
    Secret secret =
        new Secret(
            CurveScalars.random(),
            CurveScalars.random(),
            CurveScalars.random(NamedClaim.requireCount(claims)));
    return codec.writeKeys(secret, publicKeyOf(secret));
  }

  /** Returns an issuer that can also insist on one user's key. */
  @Override
  public PsIssuer issuer(MechanismKeys keys) {
    Secret secret = codec.read(Item.SECRET_KEY, keys.secretKey(), Secret.class);
    Public key = codec.read(Item.PUBLIC_KEY, keys.publicKey(), Public.class);
    requirePair(secret.y().size() == key.yy().size() && publicKeyOf(secret).equals(key));
    return new PsIssuer(codec, secret, key);
  }

  /** Returns a holder that can also obtain credentials under a user key of its choice. */
  @Override
  public PsRoles holder(byte[] publicKey) {
    return load(publicKey);
  }

  @Override
  protected PsRoles load(byte[] publicKey) {
    return new PsRoles(codec, publicKey);
  }

  private static Public publicKeyOf(Secret secret) {
    return new Public(
        G2Point.GENERATOR.times(secret.x()),
        G2Point.GENERATOR.times(secret.z()),
        G1Point.GENERATOR.times(secret.z()),
        secret.y().stream().map(G2Point.GENERATOR::times).toList());
  }
}
