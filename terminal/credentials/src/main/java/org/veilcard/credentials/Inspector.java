package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilcard.credentials.spi.Octets;

/**
 * The private key that opens what {@link Request#inspect} has a card encrypt. Methods that take
 * files throw {@link BadInputException} when those cannot be read or written.
 */
public final class Inspector {
  private static final String FILE = "private-key.json";

  private final InspectorSecret secret;

  /**
   * One opened attribute.
   *
   * @param value in the class of its {@link AttributeKind}, unless it is hashed
   * @param hashed true for text of more than 31 bytes, which is signed and so opens only as a hash;
   *     the value is then the SHA-256 of {@code 01} and its UTF-8, in hex
   */
  public record Opening(String attribute, String purpose, Object value, boolean hashed) {}

  private Inspector(InspectorSecret secret) {
    this.secret = secret;
  }

  /** Generates a key, which lives in memory until it is saved. */
  public static Inspector generate() {
    return new Inspector(InspectorSecret.generate());
  }

  /** Generates a key and saves it in a folder that is absent or empty. */
  public static Inspector create(Path folder) {
    SafeFiles.requireVacant(folder);
    Inspector inspector = generate();
    inspector.save(folder);
    return inspector;
  }

  /** Reads an inspector folder that holds its private key. */
  public static Inspector open(Path folder) {
    InspectorKey key = PublicInspector.open(folder).key();
    Path file = folder.resolve(FILE);
    if (Files.notExists(file)) {
      throw new BadInputException(
          folder + " holds only an inspector's public half. Opening needs " + file);
    }
    return TextFiles.parse(file, PublicInspector.MAX_BYTES, text -> parse(key, text));
  }

  /** Writes a folder, whole or not at all. It must be absent or empty. */
  public void save(Path folder) {
    ObjectNode json =
        Json.object().put("format", PublicInspector.FORMAT).put("p", Json.base64(secret.p()));
    SafeFiles.createFolder(folder, publicHalf().files(), Map.of(FILE, Json.pretty(json)));
  }

  /** Returns all that a verifier needs. */
  public PublicInspector publicHalf() {
    return new PublicInspector(secret.key());
  }

  /**
   * Verifies a proof, and opens each attribute that its request has encrypted to this inspector.
   * Revocations since the proof was made do not matter here.
   *
   * @throws RefusedException if the proof is not valid for the request
   */
  public List<Opening> reveal(Request request, Proof proof) {
    List<InspectionClause> asked = request.clauses().inspections();
    if (asked.stream().noneMatch(this::isMine)) {
      throw new BadInputException("The request encrypts nothing to this inspector");
    }
    List<BigInteger> ciphertexts = Verifier.findings(request, proof).ciphertexts();
    return IntStream.range(0, asked.size())
        .filter(i -> isMine(asked.get(i)))
        .mapToObj(i -> opening(request, asked.get(i), secret.decrypt(ciphertexts.get(i))))
        .toList();
  }

  private boolean isMine(InspectionClause inspection) {
    return inspection.key().equals(secret.key());
  }

  private static Opening opening(Request request, InspectionClause inspection, BigInteger m) {
    AttributeRef field = inspection.field();
    String name = request.clauses().name(field);
    AttributeKind kind = field.attribute().kind();
    try {
      Object value = AttributeValues.decode(field.issuer().scheme(), kind, Octets.minimal(m));
      return new Opening(name, inspection.purpose(), value, false);
    } catch (BadInputException e) {
      if (kind != AttributeKind.TEXT) {
        throw InspectorSecret.noAttribute();
      }
      String hash = HexFormat.of().formatHex(Octets.fixed(m, Octets.HASH_LENGTH));
      return new Opening(name, inspection.purpose(), hash, true);
    }
  }

  private static Inspector parse(InspectorKey key, String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, PublicInspector.FORMAT);
    Json.requireFields(json, "format", "p");
    return new Inspector(new InspectorSecret(key, Json.number(json, "p")));
  }

  @Override
  public String toString() {
    return publicHalf().toString();
  }
}
