package org.veilcard.credentials.sdjwt;

import com.authlete.sd.SDJWT;
import com.authlete.sd.SDObjectDecoder;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;

/**
 * Verifies tokens under one issuer's key (RFC 9901, section 7). Each method returns the payload
 * with the disclosed claims in place of their digests, or throws {@link RefusedException}.
 */
public final class SdJwtChecker {
  /** How far a holder's clock may differ from ours. Freshness comes from the nonce. */
  private static final Duration BINDING_WINDOW = Duration.ofMinutes(10);

  private final Es256Key issuer;
  private final Clock clock;

  public SdJwtChecker(Es256Key issuer, Clock clock) {
    this.issuer = issuer;
    this.clock = clock;
  }

  /** A holder's check of what it was issued. Anybody who has seen a token can make it pass. */
  public Map<String, Object> withoutBinding(SdJwtToken token) {
    require(token.parts.getBindingJwt() == null, "The token has a key-binding JWT already");
    return payload(token.parts);
  }

  /** All of {@link #withoutBinding} but the signature, for a holder who lacks the issuer's key. */
  public static void checkAllButSignature(SdJwtToken token, Clock clock) {
    require(token.parts.getBindingJwt() == null, "The token has a key-binding JWT already");
    payload(token.parts, parse(token.parts.getCredentialJwt(), "issuer"), clock);
  }

  /** A verifier's check: the holder has signed these very disclosures for it, and its nonce. */
  public Map<String, Object> withBinding(SdJwtToken token, String audience, String nonce) {
    return withBinding(
        token,
        audience,
        nonce,
        made -> Duration.between(made, clock.instant()).abs().compareTo(BINDING_WINDOW) <= 0);
  }

  /** As {@link #withBinding}, for a presentation that was saved. */
  Map<String, Object> withBindingOfAnyTime(SdJwtToken token, String audience, String nonce) {
    return withBinding(token, audience, nonce, made -> true);
  }

  private Map<String, Object> withBinding(
      SdJwtToken token, String audience, String nonce, Predicate<Instant> timely) {
    require(token.parts.getBindingJwt() != null, "The presentation has no key-binding JWT");
    Map<String, Object> payload = payload(token.parts);
    SignedJWT jwt = signedBy(holderKey(payload), token.parts.getBindingJwt(), "holder");
    require(typeOf(jwt).equals(SdJwtToken.BINDING_TYPE), "The key-binding JWT has another type");
    JWTClaimsSet binding = claimsOf(jwt);
    require(binding.getAudience().equals(List.of(audience)), "It is meant for another verifier");
    require(nonce.equals(binding.getClaim("nonce")), "It answers another nonce");
    require(
        token.parts.getSDHash().equals(binding.getClaim("sd_hash")),
        "The holder signed other disclosures");
    require(
        binding.getIssueTime() != null && timely.test(binding.getIssueTime().toInstant()),
        "The key-binding JWT was not made within " + BINDING_WINDOW.toMinutes() + " minutes");
    return payload;
  }

  /** Returns the key to which a checked payload is bound. */
  public static Es256Key holderKey(Map<String, Object> payload) {
    try {
      Map<String, Object> confirmation = JSONObjectUtils.getJSONObject(payload, "cnf");
      Map<String, Object> jwk =
          confirmation == null ? null : JSONObjectUtils.getJSONObject(confirmation, "jwk");
      if (jwk == null) {
        throw new RefusedException("The token is not bound to a holder's key");
      }
      return Es256Key.parse(JSONObjectUtils.toJSONString(jwk));
    } catch (ParseException | BadInputException e) {
      throw new RefusedException("The token's holder key is not a point of P-256", e);
    }
  }

  private Map<String, Object> payload(SDJWT token) {
    return payload(token, signedBy(issuer, token.getCredentialJwt(), "issuer"), clock);
  }

  private static Map<String, Object> payload(SDJWT token, SignedJWT jwt, Clock clock) {
    require(typeOf(jwt).endsWith("+sd-jwt"), "The issuer's JWT is not an SD-JWT");
    require(token.getHashAlgorithm().equals(SdJwtToken.HASH), "Only SHA-256 is supported");
    Map<String, Object> signed = jwt.getPayload().toJSONObject();
    require(signed != null, "The issuer's JWT has no claims");
    DigestAudit.run(signed, token.getDisclosures());
    try {
      Map<String, Object> payload = new SDObjectDecoder().decode(signed, token.getDisclosures());
      requireValidNow(JWTClaimsSet.parse(payload), clock);
      return payload;
    } catch (IllegalArgumentException | ParseException e) {
      throw new RefusedException("The token is malformed. " + e.getMessage(), e);
    }
  }

  private static void requireValidNow(JWTClaimsSet claims, Clock clock) {
    Instant now = clock.instant();
    require(
        claims.getExpirationTime() == null || now.isBefore(claims.getExpirationTime().toInstant()),
        "The token has expired");
    require(
        claims.getNotBeforeTime() == null || !now.isBefore(claims.getNotBeforeTime().toInstant()),
        "The token is not valid yet");
  }

  private static SignedJWT signedBy(Es256Key key, String compact, String role) {
    SignedJWT jwt = parse(compact, role);
    require(key.hasSigned(jwt), "The " + role + "'s signature is wrong");
    return jwt;
  }

  private static SignedJWT parse(String compact, String role) {
    try {
      return SignedJWT.parse(compact);
    } catch (ParseException e) {
      throw new RefusedException("The " + role + "'s JWT is malformed or unsigned", e);
    }
  }

  private static JWTClaimsSet claimsOf(SignedJWT jwt) {
    try {
      return jwt.getJWTClaimsSet();
    } catch (ParseException e) {
      throw new RefusedException("The key-binding JWT is malformed", e);
    }
  }

  private static String typeOf(SignedJWT jwt) {
    return String.valueOf(jwt.getHeader().getType());
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new RefusedException(otherwise);
    }
  }
}
