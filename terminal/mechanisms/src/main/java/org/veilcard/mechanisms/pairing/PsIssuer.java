package org.veilcard.mechanisms.pairing;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.veilcard.credentials.bbs.BbsSuite;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.IssuanceSession;
import org.veilcard.mechanisms.pairing.PsMechanism.Application;
import org.veilcard.mechanisms.pairing.PsMechanism.Public;
import org.veilcard.mechanisms.pairing.PsMechanism.Secret;
import org.veilcard.mechanisms.pairing.PsMechanism.Signed;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/** The issuer of {@link PsMechanism}. */
public final class PsIssuer implements ClaimsIssuer {
  private final CborCodec codec;
  private final Secret secret;
  private final Public key;

  PsIssuer(CborCodec codec, Secret secret, Public key) {
    this.codec = codec;
    this.secret = secret;
    this.key = key;
  }

  @Override
  public IssuanceSession begin(Map<String, String> claims) {
    return begin(claims, userKey -> true);
  }

  /** As {@link #begin(Map)}, for none but the owner of this {@link PsUserKey#publicKey}. */
  public IssuanceSession beginFor(byte[] userKey, Map<String, String> claims) {
    byte[] expected = userKey.clone();
    return begin(claims, offered -> Arrays.equals(expected, offered.encode()));
  }

  private IssuanceSession begin(Map<String, String> claims, Predicate<G1Point> isExpected) {
    NamedClaim.requireFit(claims.size(), secret.y().size());
    List<BigInteger> m = BbsSuite.messageScalars(NamedClaim.messages(NamedClaim.sorted(claims)));
    return new IssuanceRounds(codec)
        .afterNonce(
            Application.class,
            (nonce, asked) -> {
              Untrusted.require(
                  isExpected.test(asked.userKey()), "These claims are for another user key");
              Untrusted.require(
                  asked.proof().holds(key.ownerOf(asked.userKey()), nonce),
                  "The holder did not prove that it owns its user key");
              return sign(asked.userKey(), m);
            });
  }

  private Signed sign(G1Point userKey, List<BigInteger> m) {
    BigInteger u = CurveScalars.random();
    G1Point s1 = G1Point.GENERATOR.times(u);
    BigInteger exponent = CurveScalars.affineSum(secret.x(), secret.y(), m);
    return new Signed(s1, userKey.times(u).plus(s1.times(exponent)));
  }
}
