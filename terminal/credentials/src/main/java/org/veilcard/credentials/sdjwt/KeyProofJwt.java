package org.veilcard.credentials.sdjwt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.veilcard.credentials.sdjwt.SdJwtChecker.require;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;

/**
 * The JWT by which a holder proves that it has a key (OpenID4VCI 1.0, appendix F.1).
 *
 * @param nonce the issuer's, whose freshness the issuer checks; empty if there is none
 */
public record KeyProofJwt(Es256Key key, String nonce) {
  private static final JOSEObjectType TYPE = new JOSEObjectType("openid4vci-proof+jwt");

  /** Returns the text that the key must sign. */
  public String signingInput(String audience, Instant now) {
    JWSHeader header =
        new JWSHeader.Builder(JWSAlgorithm.ES256).type(TYPE).jwk(key.jwk().toPublicJWK()).build();
    JWTClaimsSet claims =
        new JWTClaimsSet.Builder()
            .audience(audience)
            .claim("iat", now.getEpochSecond())
            .claim("nonce", nonce.isEmpty() ? null : nonce)
            .build();
    return new String(new SignedJWT(header, claims).getSigningInput(), UTF_8);
  }

  /** Returns what a proof for this issuer shows, or throws {@link RefusedException}. */
  public static KeyProofJwt verify(String compact, String audience) {
    try {
      SignedJWT jwt = SignedJWT.parse(compact);
      JWSHeader header = jwt.getHeader();
      require(
          TYPE.equals(header.getType()) && header.getJWK() != null,
          "A key proof lacks its type or its key");
      Es256Key key = Es256Key.parse(header.getJWK().toJSONString());
      require(key.hasSigned(jwt), "A key proof's signature is wrong");
      JWTClaimsSet claims = jwt.getJWTClaimsSet();
      require(
          claims.getAudience().equals(List.of(audience)),
          "A key proof is meant for another issuer");
      require(claims.getIssueTime() != null, "A key proof lacks its time");
      return new KeyProofJwt(key, Objects.requireNonNullElse(claims.getStringClaim("nonce"), ""));
    } catch (ParseException | BadInputException e) {
      throw new RefusedException("A key proof is not a JWT that a P-256 key has signed", e);
    }
  }
}
