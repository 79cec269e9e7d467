package org.veilcard.credentials.uprove;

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
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Signer;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.TextFiles;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.spi.Turns;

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

  static UProveSigningKey of(PrimeOrderGroup group, CredentialType type, BigInteger y0) {
    Element g0 = group.generator().powSecret(y0);
    List<Boolean> hashed = UProveVerifyingKey.hashed(type);
    byte[] specification = Json.object().put("n", hashed.size()).toString().getBytes(UTF_8);
    IssuerParameters parameters =
        IssuerParameters.identifiedByDigest(
            group, g0, hashed, specification, type.isDeviceProtected());
    return new UProveSigningKey(
        new UProveVerifyingKey(parameters, type), y0, new Turnstile(g0, Turns.NONE));
  }

  static UProveSigningKey read(UProveVerifyingKey key, Path folder) {
    Path file = folder.resolve(FILE);
    if (Files.notExists(file)) {
      throw new BadInputException(folder + " has no private key: there is no " + file);
    }
    PrimeOrderGroup group = key.parameters().group();
    Element g0 = key.parameters().generator(0);
    BigInteger y0 =
        TextFiles.parse(
            file,
            UProveVerifyingKey.MAX_FILE_BYTES,
            text -> Framework.readPrivateKey(Json.parse(text), group));
    if (!group.generator().powSecret(y0).equals(g0)) {
      throw new BadInputException(file + " does not belong to the public key beside it");
    }
    return new UProveSigningKey(key, y0, new Turnstile(g0, Turnstile.throughFileIn(folder)));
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
    byte[] nonce = deviceNonce();
    return begin(values, device.introduce(nonce.clone()), nonce);
  }

  /** Returns the signer of tokens for the Device that has answered a {@link #deviceNonce}. */
  TokenSigner begin(List<byte[]> values, DeviceProof device, byte[] nonce) {
    return signer(represent(values).times(verifyingKey.deviceKey(device, nonce)));
  }

  static byte[] deviceNonce() {
    byte[] nonce = new byte[DeviceProof.NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    return nonce;
  }

  @Override
  public Signer begin(IssuanceTerms terms) {
    return new TokenIssuer(this, terms);
  }

  @Override
  public SigningKey takingTurnsThrough(Turns turns) {
    return new UProveSigningKey(
        verifyingKey, y0, new Turnstile(verifyingKey.parameters().generator(0), turns));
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
    PrimeOrderGroup group = verifyingKey.parameters().group();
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
