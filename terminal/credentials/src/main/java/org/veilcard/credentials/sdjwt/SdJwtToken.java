package org.veilcard.credentials.sdjwt;

import com.authlete.sd.Disclosure;
import com.authlete.sd.SDJWT;
import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEObject;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Json;

/** An issuer's JWT, some disclosures and perhaps a key-binding JWT. Nothing here is checked. */
public final class SdJwtToken {
  static final String HASH = "sha-256";
  static final String BINDING_TYPE = "kb+jwt";

  /** The header that a card writes, to the letter. */
  private static final String CARD_HEADER = "{\"alg\":\"ES256\",\"typ\":\"kb+jwt\"}";

  final SDJWT parts;

  SdJwtToken(SDJWT parts) {
    this.parts = parts;
  }

  /** Reads the compact form, whose parts are joined by {@code ~}. */
  public static SdJwtToken parse(String compact) {
    try {
      return new SdJwtToken(SDJWT.parse(compact));
    } catch (RuntimeException e) {
      // The library lets the exceptions of its JSON parser through, and fails on an empty payload.
      throw new BadInputException("It is not an SD-JWT, or has a malformed disclosure", e);
    }
  }

  /** Keeps only the disclosures of these claims, in a token whose claims are not nested. */
  public SdJwtToken disclosing(Collection<String> names) {
    Map<String, Disclosure> byName = new HashMap<>();
    parts.getDisclosures().forEach(disclosure -> byName.put(disclosure.getClaimName(), disclosure));
    List<Disclosure> kept = new ArrayList<>();
    for (String name : names) {
      Disclosure disclosure = byName.get(name);
      if (disclosure == null) {
        throw new BadInputException("The credential has no claim " + Choices.quote(name));
      }
      kept.add(disclosure);
    }
    return new SdJwtToken(new SDJWT(parts.getCredentialJwt(), kept));
  }

  /** Adds the holder's signature over these disclosures, for one verifier and one nonce. */
  public SdJwtToken bound(Es256Key holder, String audience, String nonce, Instant now) {
    Map<String, Object> claims =
        Map.of(
            "iat",
            now.getEpochSecond(),
            "aud",
            audience,
            "nonce",
            nonce,
            "sd_hash",
            parts.getSDHash());
    return new SdJwtToken(
        new SDJWT(
            parts.getCredentialJwt(), parts.getDisclosures(), holder.sign(BINDING_TYPE, claims)));
  }

  /** Adds the key-binding JWT that a card has signed, for claims that lack their closing brace. */
  public SdJwtToken boundByCard(String openClaims, byte[] derSignature) {
    String input =
        Base64URL.encode(CARD_HEADER)
            + "."
            + Base64URL.encode(openClaims + ",\"sd_hash\":\"" + parts.getSDHash() + "\"}");
    return parse(this + Es256Key.completeJwt(input, derSignature));
  }

  /** Tells whether the issuer's JWT has this key's signature. */
  public boolean isSignedBy(Es256Key key) {
    try {
      return key.hasSigned(SignedJWT.parse(parts.getCredentialJwt()));
    } catch (ParseException malformed) {
      return false;
    }
  }

  /** Returns the payload of the issuer's JWT, with its digests. */
  public JsonNode signedClaims() {
    return Json.parse(signedPart().decodeToString());
  }

  public boolean hasExpired(Instant now) {
    JsonNode end = signedClaims().path("exp");
    return end.isNumber() && end.asLong() <= now.getEpochSecond();
  }

  /** Returns the characters that the token would gain if its payload had this many more bytes. */
  public int growthBy(int payloadBytes) {
    Base64URL payload = signedPart();
    byte[] longer = new byte[payload.decode().length + payloadBytes];
    return Base64URL.encode(longer).toString().length() - payload.toString().length();
  }

  private Base64URL signedPart() {
    try {
      return JOSEObject.split(parts.getCredentialJwt())[1];
    } catch (ParseException e) {
      throw new BadInputException("The issuer's JWT is malformed", e);
    }
  }

  /** Returns the compact form. */
  @Override
  public String toString() {
    return parts.toString();
  }
}
