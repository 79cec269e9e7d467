package org.veilcard.credentials.bbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.spi.Octets;

/**
 * The draft's public key W, and its twin W1 = SK·G in G1, which a card can compute with. The
 * draft's header names the type, so one key can serve any number of types.
 *
 * <p>Message 0 is the card's secret, and attribute i is message i. A pass has no secret, so its
 * attribute i is message i - 1.
 */
public final class BbsVerifyingKey implements VerifyingKey {
  static final int FORMAT = 1;
  static final int MAX_FILE_BYTES = 4096;

  private static final String FILE = "public-key.json";
  private static final HexFormat HEX = HexFormat.of();

  private final BbsDomain domain;
  private final G1Point w1;
  private final int secrets;

  BbsVerifyingKey(BbsPublicKey w, G1Point w1, CredentialType type) {
    this.w1 = w1;
    secrets = type.isPass() ? 0 : 1;
    domain = new BbsDomain(w, header(type), secrets + type.attributes().size());
  }

  /** It is also a valid issuer header of a JSON Web Proof. */
  private static byte[] header(CredentialType type) {
    return Json.object().put("alg", "BBS").put("type", type.toString()).toString().getBytes(UTF_8);
  }

  /** Returns the key of an issuer whose scheme is {@code bbs}. */
  public static BbsVerifyingKey of(PublicIssuer issuer) {
    return (BbsVerifyingKey) issuer.verifyingKey();
  }

  static BbsVerifyingKey read(CredentialType type, IssuerFiles files) {
    return files.read(
        FILE,
        MAX_FILE_BYTES,
        text -> {
          JsonNode json = Json.parse(text);
          Json.requireFormat(json, FORMAT);
          Json.requireFields(json, "format", "public_key", "public_key_g1");
          return new BbsVerifyingKey(
              BbsPublicKey.decode(Json.hex(json, "public_key")),
              G1Point.decode(Json.hex(json, "public_key_g1")),
              type);
        });
  }

  public BbsDomain domain() {
    return domain;
  }

  @Override
  public Scheme scheme() {
    return Scheme.BBS;
  }

  /** The domain hashes W, so the fingerprint of these elements covers all that a verifier uses. */
  @Override
  public List<byte[]> elements() {
    List<byte[]> elements = new ArrayList<>();
    elements.add(Octets.join(Bls12381.encodeScalar(domain.scalar()), new byte[] {(byte) secrets}));
    elements.add(w1.coordinates());
    elements.add(domain.base().coordinates());
    domain.generators().forEach(generator -> elements.add(generator.coordinates()));
    return elements;
  }

  @Override
  public Map<String, String> files() {
    ObjectNode json =
        Json.object()
            .put("format", FORMAT)
            .put("public_key", HEX.formatHex(domain.publicKey().encode()))
            .put("public_key_g1", HEX.formatHex(w1.encode()));
    return Map.of(FILE, Json.pretty(json));
  }

  @Override
  public SigningKey readPrivateKey(Path folder) {
    return BbsSigningKey.read(this, folder);
  }

  @Override
  public VerifyingKey derive(CredentialType other) {
    return new BbsVerifyingKey(domain.publicKey(), w1, other);
  }

  /** The card checks its signature against W1, which protects it only if W1 is the twin of W. */
  @Override
  public boolean checkWellFormed() {
    if (!domain.isMultipleByKey(G1Point.GENERATOR, w1)) {
      throw new RefusedException(
          "The key that cards check signatures with is not the key that verifiers use");
    }
    return true;
  }

  boolean belongsTo(BbsSecretKey secret) {
    return secret.publicKey().equals(domain.publicKey())
        && G1Point.GENERATOR.times(secret.scalar()).equals(w1);
  }

  /** Returns the entry of a proof file, for values by their attribute's index. */
  public JsonNode entry(byte[] proof, byte[] presentationHeader, Map<Integer, byte[]> values) {
    ObjectNode json =
        Json.object()
            .put("public_key", HEX.formatHex(domain.publicKey().encode()))
            .put("header", HEX.formatHex(domain.header()))
            .put("presentation_header", HEX.formatHex(presentationHeader))
            .put("proof", HEX.formatHex(proof));
    ObjectNode disclosed = json.putObject("disclosed");
    values.forEach(
        (attribute, value) ->
            disclosed.put(Integer.toString(messageIndex(attribute)), HEX.formatHex(value)));
    return json;
  }

  @Override
  public SortedMap<Integer, byte[]> disclosedValues(JsonNode entry) {
    JsonNode disclosed = Json.requireObject(Json.field(entry, "disclosed"));
    SortedMap<Integer, byte[]> values = new TreeMap<>();
    disclosed
        .fieldNames()
        .forEachRemaining(
            index -> {
              if (!index.matches("0|[1-9][0-9]{0,2}")) {
                throw new BadInputException(Choices.quote(index) + " is not a message's index");
              }
              values.put(Integer.parseInt(index) + 1 - secrets, Json.hex(disclosed, index));
            });
    return values;
  }

  /** Returns only if the entry is a valid proof under this key, for its disclosed values. */
  public void verify(JsonNode entry, byte[] presentationHeader) {
    Json.requireFields(entry, "public_key", "header", "presentation_header", "proof", "disclosed");
    // The checks below use our own copies, but another verifier would believe these.
    if (!Arrays.equals(Json.hex(entry, "public_key"), domain.publicKey().encode())
        || !Arrays.equals(Json.hex(entry, "header"), domain.header())) {
      throw new RefusedException("The proof is for another issuer or type");
    }
    if (!Arrays.equals(Json.hex(entry, "presentation_header"), presentationHeader)) {
      throw new RefusedException("The proof answers another request or nonce");
    }
    SortedMap<Integer, BigInteger> messages = new TreeMap<>();
    disclosedValues(entry)
        .forEach(
            (index, value) -> messages.put(messageIndex(index), BbsSuite.messageScalar(value)));
    // The proof of a pass takes its messages in order, so it would not notice a shifted index.
    if (messages.keySet().stream().anyMatch(index -> index >= domain.messageCount())) {
      throw new RefusedException("The proof discloses an attribute that its type does not have");
    }
    byte[] proof = Json.hex(entry, "proof");
    boolean valid =
        secrets == 0
            ? TwoPointProof.decode(proof)
                .isValid(domain, List.copyOf(messages.values()), presentationHeader)
            : BbsProof.decode(proof).isValid(domain, messages, presentationHeader);
    if (!valid) {
      throw new RefusedException("The proof is not valid");
    }
  }

  private int messageIndex(int attribute) {
    return attribute - 1 + secrets;
  }
}
