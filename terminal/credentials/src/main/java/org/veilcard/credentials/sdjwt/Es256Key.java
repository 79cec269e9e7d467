package org.veilcard.credentials.sdjwt;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.bc.BouncyCastleProviderSingleton;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.SignedJWT;
import java.security.Provider;
import java.text.ParseException;
import java.util.Map;
import org.veilcard.credentials.BadInputException;

/** A P-256 key, with or without its private half, that signs and verifies JWTs. */
public final class Es256Key {
  /** Several times as fast on P-256 as Java 17's own provider. */
  private static final Provider PROVIDER = BouncyCastleProviderSingleton.getInstance();

  private final ECKey jwk;
  private final ECDSAVerifier verifier;

  private Es256Key(ECKey jwk) throws JOSEException {
    if (!Curve.P_256.equals(jwk.getCurve())) {
      throw new JOSEException("Another curve");
    }
    this.jwk = jwk;
    verifier = new ECDSAVerifier(jwk.toECPublicKey(PROVIDER));
    verifier.getJCAContext().setProvider(PROVIDER);
  }

  public static Es256Key generate() {
    try {
      return new Es256Key(new ECKeyGenerator(Curve.P_256).provider(PROVIDER).generate());
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads a JSON Web Key. */
  public static Es256Key parse(String json) {
    try {
      return new Es256Key(ECKey.parse(json));
    } catch (ParseException | JOSEException | IllegalArgumentException e) {
      // The library's message may quote a private key.
      throw new BadInputException("A key is not a JSON Web Key with a point of P-256");
    }
  }

  public String toJwk() {
    return jwk.toJSONString();
  }

  public boolean isPrivate() {
    return jwk.isPrivate();
  }

  public Es256Key publicHalf() {
    return parse(jwk.toPublicJWK().toJSONString());
  }

  public boolean isSameKeyAs(Es256Key other) {
    return jwk.getRequiredParams().equals(other.jwk.getRequiredParams());
  }

  Map<String, Object> publicMembers() {
    return jwk.toPublicJWK().toJSONObject();
  }

  String sign(String type, Map<String, Object> claims) {
    if (!isPrivate()) {
      throw new BadInputException("Signing needs a private key");
    }
    JWSObject jwt =
        new JWSObject(
            new JWSHeader.Builder(JWSAlgorithm.ES256).type(new JOSEObjectType(type)).build(),
            new Payload(claims));
    try {
      ECDSASigner signer = new ECDSASigner(jwk.toECPrivateKey(PROVIDER), Curve.P_256);
      signer.getJCAContext().setProvider(PROVIDER);
      jwt.sign(signer);
    } catch (JOSEException | IllegalArgumentException e) {
      throw new BadInputException("The private key cannot sign", e);
    }
    return jwt.serialize();
  }

  /** The library refuses every algorithm but ES256 for this curve. */
  boolean hasSigned(SignedJWT jwt) {
    try {
      return jwt.verify(verifier);
    } catch (JOSEException e) {
      return false;
    }
  }
}
