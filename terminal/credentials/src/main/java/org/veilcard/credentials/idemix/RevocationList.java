package org.veilcard.credentials.idemix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.spi.Octets;

/**
 * The file revocations.json: an accumulator's history under the issuer's seal. The seal is an
 * RSASSA-PSS signature under the Idemix modulus, so whoever has the issuer's key can check it. Its
 * exponent, 65537, is neither a credential's e nor a handle, so no root that the issuer hands out
 * for those helps to forge one.
 *
 * @param seal absent in a list that has never been published, or is of format 1
 */
record RevocationList(History history, Optional<Seal> seal) {
  /** The text of a list without revocations or a seal. */
  static final String EMPTY = "{\"format\": 1, \"revocations\": []}";

  private static final int FORMAT = 2;
  private static final byte[] DOMAIN = "veilcard revocations 2".getBytes(UTF_8);
  private static final BigInteger EXPONENT = RSAKeyGenParameterSpec.F4;
  private static final PSSParameterSpec PSS =
      new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, Octets.HASH_LENGTH, 1);

  /** A list's number, which rises with each, and the period for which its issuer vouches for it. */
  record Seal(long number, Instant from, Instant until, BigInteger signature) {
    Duration life() {
      return Duration.between(from, until);
    }
  }

  /** Returns the list's number, where one without a seal comes before all others. */
  long number() {
    return seal.map(Seal::number).orElse(0L);
  }

  /** Seals a history. The times are cut to whole seconds. */
  static RevocationList sign(
      History history, long number, Instant now, Duration life, Factors key) {
    Instant from = now.truncatedTo(ChronoUnit.SECONDS);
    Instant until = from.plusSeconds(life.toSeconds());
    try {
      Signature signer = pss();
      signer.initSign(KeyFactory.getInstance("RSA").generatePrivate(key.rsa(EXPONENT)));
      signer.update(message(history, number, from, until));
      return new RevocationList(
          history, Optional.of(new Seal(number, from, until, Octets.number(signer.sign()))));
    } catch (GeneralSecurityException e) {
      throw new BadInputException(
          "The private key cannot sign the revocations, and may be damaged", e);
    }
  }

  /** Reads a list whose history must continue a known one, and checks its seal if it has one. */
  static RevocationList parse(String text, History known) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, FORMAT);
    if (Json.integer(json, "format") == 1) {
      Json.requireFields(json, "format", "revocations");
      return new RevocationList(
          known.continuedBy(Json.array(json, "revocations")), Optional.empty());
    }
    Json.requireFields(
        json, "format", "number", "valid_from", "valid_until", "revocations", "signature");
    History history = known.continuedBy(Json.array(json, "revocations"));
    Seal seal =
        new Seal(
            Json.integer(json, "number"),
            time(json, "valid_from"),
            time(json, "valid_until"),
            Json.number(json, "signature"));
    if (!holds(seal, history)) {
      throw new BadInputException(
          "The issuer did not sign these revocations: the file was shortened or changed. Get the latest revocations.json");
    }
    return new RevocationList(history, Optional.of(seal));
  }

  String toText() {
    ObjectNode json = Json.object().put("format", seal.isPresent() ? FORMAT : 1);
    seal.ifPresent(
        signed ->
            json.put("number", signed.number)
                .put("valid_from", signed.from.toString())
                .put("valid_until", signed.until.toString())
                .put("signature", Json.base64(signed.signature)));
    return Json.pretty(json.set("revocations", history.toJson()));
  }

  private static boolean holds(Seal seal, History history) {
    BigInteger n = history.modulus();
    if (seal.signature.compareTo(n) >= 0) {
      return false;
    }
    try {
      Signature verifier = pss();
      verifier.initVerify(
          KeyFactory.getInstance("RSA").generatePublic(new RSAPublicKeySpec(n, EXPONENT)));
      verifier.update(message(history, seal.number, seal.from, seal.until));
      return verifier.verify(Octets.fixed(seal.signature, n.bitLength() / Byte.SIZE));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] message(History history, long number, Instant from, Instant until) {
    ByteBuffer numbers =
        ByteBuffer.allocate(3 * Long.BYTES)
            .putLong(number)
            .putLong(from.getEpochSecond())
            .putLong(until.getEpochSecond());
    return Octets.join(DOMAIN, numbers.array(), history.digest());
  }

  private static Signature pss() throws GeneralSecurityException {
    Signature signature = Signature.getInstance("RSASSA-PSS");
    signature.setParameter(PSS);
    return signature;
  }

  private static Instant time(JsonNode json, String name) {
    try {
      return Instant.parse(Json.text(json, name)).truncatedTo(ChronoUnit.SECONDS);
    } catch (DateTimeException e) {
      throw new BadInputException(
          "The field '" + name + "' must be a time such as 2027-01-31T12:00:00Z", e);
    }
  }
}
