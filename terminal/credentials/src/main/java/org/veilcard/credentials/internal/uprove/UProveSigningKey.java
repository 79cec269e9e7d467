package org.veilcard.credentials.internal.uprove;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.internal.Json;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.TextFiles;
import org.veilcard.credentials.internal.VerifyingKey;

/** The private key y_0, with g_0 = g^y_0. */
public final class UProveSigningKey implements SigningKey {
  private static final String FILE = "private-key.json";
  private static final SecureRandom RANDOM = new SecureRandom();

  private final UProveVerifyingKey verifyingKey;
  private final BigInteger y0;
  private final Turnstile turnstile;

  private UProveSigningKey(UProveVerifyingKey verifyingKey, BigInteger y0, Turnstile turnstile) {
    this.verifyingKey = verifyingKey;
    this.y0 = y0;
    this.turnstile = turnstile;
  }

  static UProveSigningKey of(Group group, CredentialType type, BigInteger y0) {
    Element g0 = group.generator().powSecret(y0);
    List<Boolean> hashed = UProveVerifyingKey.hashed(type);
    byte[] specification = Json.object().put("n", hashed.size()).toString().getBytes(UTF_8);
    Parameters parameters =
        Parameters.identifiedByDigest(group, g0, hashed, specification, type.isDeviceProtected());
    return new UProveSigningKey(
        new UProveVerifyingKey(parameters, type), y0, new Turnstile(g0, null));
  }

  static UProveSigningKey read(UProveVerifyingKey key, Path folder) {
    Path file = folder.resolve(FILE);
    if (Files.notExists(file)) {
      throw new BadInputException(folder + " has no private key: there is no " + file);
    }
    Group group = key.parameters().group();
    Element g0 = key.parameters().generator(0);
    BigInteger y0 =
        TextFiles.parse(
            file,
            UProveVerifyingKey.MAX_FILE_BYTES,
            text -> Framework.readPrivateKey(Json.parse(text), group));
    if (!group.generator().powSecret(y0).equals(g0)) {
      throw new BadInputException(file + " does not belong to the public key beside it");
    }
    return new UProveSigningKey(key, y0, new Turnstile(g0, folder));
  }

  /** Returns the signer of tokens with these values A_1 to A_n, for a type without a Device. */
  public TokenSigner begin(List<byte[]> values) {
    if (verifyingKey.parameters().hasDevice()) {
      throw new IllegalStateException("Tokens of this type need a Device's key");
    }
    return signer(represent(values));
  }

  /**
   * Returns the signer of tokens with these values, which asks the Device for its key if the type
   * has one.
   *
   * @throws RefusedException if the Device's proof is wrong
   */
  public TokenSigner begin(List<byte[]> values, DeviceProof.Device device) throws IOException {
    if (!verifyingKey.parameters().hasDevice()) {
      return begin(values);
    }
    Element attributes = represent(values);
    byte[] nonce = new byte[DeviceProof.NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    return signer(attributes.times(verifyingKey.deviceKey(device.introduce(nonce.clone()), nonce)));
  }

  private Element represent(List<byte[]> values) {
    if (values.size() != verifyingKey.parameters().count()) {
      throw new BadInputException("The values do not match the key's attributes");
    }
    Map<Integer, byte[]> byIndex = new HashMap<>();
    values.forEach(value -> byIndex.put(byIndex.size() + 1, value));
    return verifyingKey.gamma(byIndex);
  }

  private TokenSigner signer(Element gamma) {
    Group group = verifyingKey.parameters().group();
    return new TokenSigner(group, y0, gamma, turnstile, () -> group.randomScalar(RANDOM));
  }

  @Override
  public UProveVerifyingKey verifyingKey() {
    return verifyingKey;
  }

  @Override
  public Map<String, String> files() {
    return Map.of(FILE, Json.pretty(Framework.privateKey(verifyingKey.parameters(), y0)));
  }

  @Override
  public SigningKey derive(VerifyingKey derived) {
    return new UProveSigningKey((UProveVerifyingKey) derived, y0, turnstile);
  }
}
