package org.veilcard.credentials.bbs;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Signer;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.TextFiles;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.bbs.curve.G1Point;

/** The secret key, bound to one credential type. */
public final class BbsSigningKey implements SigningKey {
  private static final String FILE = "private-key.json";

  private final BbsSecretKey secret;
  private final BbsVerifyingKey verifyingKey;

  private BbsSigningKey(BbsSecretKey secret, BbsVerifyingKey verifyingKey) {
    this.secret = secret;
    this.verifyingKey = verifyingKey;
  }

  static BbsSigningKey of(BbsSecretKey secret, CredentialType type) {
    G1Point w1 = G1Point.GENERATOR.times(secret.scalar());
    return new BbsSigningKey(secret, new BbsVerifyingKey(secret.publicKey(), w1, type));
  }

  static BbsSigningKey read(BbsVerifyingKey key, Path folder) {
    Path file = folder.resolve(FILE);
    if (Files.notExists(file)) {
      throw new BadInputException(folder + " has no private key: there is no " + file);
    }
    BbsSecretKey secret =
        TextFiles.parse(file, BbsVerifyingKey.MAX_FILE_BYTES, BbsSigningKey::parse);
    if (!key.belongsTo(secret)) {
      throw new BadInputException(file + " does not belong to the public key beside it");
    }
    return new BbsSigningKey(secret, key);
  }

  private static BbsSecretKey parse(String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, BbsVerifyingKey.FORMAT);
    Json.requireFields(json, "format", "secret_key");
    return BbsSecretKey.decode(Json.hex(json, "secret_key"));
  }

  public BbsSecretKey secret() {
    return secret;
  }

  @Override
  public BbsVerifyingKey verifyingKey() {
    return verifyingKey;
  }

  @Override
  public Map<String, String> files() {
    JsonNode json =
        Json.object()
            .put("format", BbsVerifyingKey.FORMAT)
            .put("secret_key", HexFormat.of().formatHex(secret.encode()));
    return Map.of(FILE, Json.pretty(json));
  }

  @Override
  public SigningKey derive(VerifyingKey derived) {
    return new BbsSigningKey(secret, (BbsVerifyingKey) derived);
  }

  @Override
  public Signer begin(IssuanceTerms terms) {
    return new BbsIssuer(secret, verifyingKey.domain(), terms);
  }
}
