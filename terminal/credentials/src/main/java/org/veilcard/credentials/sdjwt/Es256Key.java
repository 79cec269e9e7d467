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
import com.nimbusds.jose.crypto.impl.ECDSA;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.ThumbprintURI;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.SignedJWT;
import java.security.Provider;
import java.text.ParseException;
import java.util.Arrays;
import java.util.Map;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.spi.Octets;

/** A P-256 key, with or without its private half, that signs and verifies JWTs. */
public final class Es256Key {
  /** Several times as fast on P-256 as Java 17's own provider. */
  private static final Provider PROVIDER = BouncyCastleProviderSingleton.getInstance();

  private static final X9ECParameters P256 = CustomNamedCurves.getByName("secp256r1");
  private static final int COORDINATE_BYTES = 32;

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

  /** Returns the key with this private scalar. */
  static Es256Key ofScalar(byte[] scalar) {
    ECKey point = ofPoint(P256.getG().multiply(Octets.number(scalar)).getEncoded(false)).jwk;
    return parse(new ECKey.Builder(point).d(Base64URL.encode(scalar)).build().toJSONString());
  }

  /** Reads a public key as a card gives it, 04 ‖ x ‖ y. */
  public static Es256Key ofPoint(byte[] point) {
    int y = 1 + COORDINATE_BYTES;
    return parse(
        Json.object()
            .put("kty", "EC")
            .put("crv", "P-256")
            .put("x", Base64URL.encode(Arrays.copyOfRange(point, 1, y)).toString())
            .put("y", Base64URL.encode(Arrays.copyOfRange(point, y, point.length)).toString())
            .toString());
  }

  /** Appends a card's signature, which is in DER, to the text that it signed. */
  public static String completeJwt(String signingInput, byte[] der) {
    try {
      return signingInput
          + "."
          + Base64URL.encode(ECDSA.transcodeSignatureToConcat(der, 2 * COORDINATE_BYTES));
    } catch (JOSEException | IndexOutOfBoundsException e) {
      throw new BadInputException("The signature is not in DER", e);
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

  /** Returns the key's name by RFC 7638, which is the {@code kid} of what it signs as an issuer. */
  public String thumbprint() {
    try {
      return jwk.computeThumbprint().toString();
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  String thumbprintUri() {
    return ThumbprintURI.PREFIX + "sha-256:" + thumbprint();
  }

  boolean isPrivateHalfOf(Es256Key other) {
    return isPrivate() && isSameKeyAs(other) && ofScalar(jwk.getD().decode()).isSameKeyAs(other);
  }

  byte[] point() {
    return Octets.join(
        new byte[] {4},
        Octets.fixed(jwk.getX().decodeToBigInteger(), COORDINATE_BYTES),
        Octets.fixed(jwk.getY().decodeToBigInteger(), COORDINATE_BYTES));
  }

  ECKey jwk() {
    return jwk;
  }

  Map<String, Object> publicMembers() {
    return jwk.toPublicJWK().toJSONObject();
  }

  String sign(String type, Map<String, Object> claims) {
    return sign(type, null, claims);
  }

  String sign(String type, @Nullable String keyId, Map<String, Object> claims) {
    if (!isPrivate()) {
      throw new BadInputException("Signing needs a private key");
    }
    JWSObject jwt =
        new JWSObject(
            new JWSHeader.Builder(JWSAlgorithm.ES256)
                .type(new JOSEObjectType(type))
                .keyID(keyId)
                .build(),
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
