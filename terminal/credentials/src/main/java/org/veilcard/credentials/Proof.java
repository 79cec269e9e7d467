package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.spi.Octets;

/** A card's answer to a challenge. It means nothing until a {@link Verifier} has accepted it. */
public final class Proof {
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 256 * 1024;

  private final Scheme scheme;
  private final byte[] context;
  private final byte[] nonce;
  private final List<JsonNode> parts;
  private final @Nullable Compound compound;
  private final @Nullable JsonNode claims;

  /** What a compound proof has beside its parts: 2^256 + D, and the numbers that gabi lacks. */
  public record Compound(BigInteger context, JsonNode rest) {}

  private Proof(
      Scheme scheme,
      byte[] context,
      byte[] nonce,
      List<JsonNode> parts,
      @Nullable Compound compound,
      @Nullable JsonNode claims) {
    this.claims = claims;
    this.compound = compound;
    this.scheme = scheme;
    this.context = context;
    this.nonce = nonce;
    this.parts = List.copyOf(parts);
  }

  /** For card drivers: wraps the one entry, in its scheme's JSON, that answers a request. */
  public static Proof of(Request request, byte[] nonce, JsonNode entry) {
    return new Proof(
        request.issuer().scheme(),
        request.context(),
        nonce.clone(),
        List.of(entry),
        null,
        Claims.of(request.clauses()).orElse(null));
  }

  /** For card drivers: wraps a compound proof, which has an entry for each credential. */
  public static Proof of(
      Scheme scheme, Request request, byte[] nonce, List<JsonNode> entries, Compound compound) {
    return new Proof(
        scheme,
        request.context(),
        nonce.clone(),
        entries,
        compound,
        Claims.of(request.clauses()).orElse(null));
  }

  /** Reads a proof file, or throws {@link BadInputException}. */
  public static Proof read(Path file) {
    return read(file, UTF_8);
  }

  /** As {@link #read(Path)}, for a file in {@code encoding} that has no byte order mark. */
  public static Proof read(Path file, Charset encoding) {
    return TextFiles.parse(file, encoding, MAX_BYTES, Proof::fromJson);
  }

  /** Reads the text of a proof file, or throws {@link BadInputException}. */
  public static Proof fromJson(String text) {
    if (text.length() > MAX_BYTES) {
      throw new BadInputException("A proof has at most " + MAX_BYTES + " bytes");
    }
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, FORMAT);
    Json.allowFields(
        json, "format", "scheme", "context", "nonce", "proofs", "request", "compound", "claims");
    Compound compound =
        json.has("compound") || json.has("request")
            ? new Compound(Json.number(json, "context"), Json.field(json, "compound"))
            : null;
    List<JsonNode> parts = new ArrayList<>();
    Json.array(json, "proofs").forEach(parts::add);
    return new Proof(
        Scheme.parse(Json.text(json, "scheme")),
        fixedNumber(json, compound == null ? "context" : "request", Octets.HASH_LENGTH),
        fixedNumber(json, "nonce", Challenge.NONCE_LENGTH),
        parts,
        compound,
        json.get("claims"));
  }

  private static byte[] fixedNumber(JsonNode json, String field, int width) {
    BigInteger number = Json.number(json, field);
    if (number.bitLength() > Byte.SIZE * width) {
      throw new BadInputException("The field '" + field + "' is longer than " + width + " bytes");
    }
    return Octets.fixed(number, width);
  }

  /** Returns the text of a proof file. */
  public String toJson() {
    ObjectNode json = Json.object();
    json.put("format", FORMAT);
    json.put("scheme", scheme.toString());
    json.put("context", Json.base64(compound == null ? Octets.number(context) : compound.context));
    json.put("nonce", Json.base64(Octets.number(nonce)));
    json.putArray("proofs").addAll(parts);
    if (compound != null) {
      json.put("request", Json.base64(Octets.number(context)));
      json.set("compound", compound.rest);
    }
    claims().ifPresent(note -> json.set("claims", note));
    return Json.pretty(json);
  }

  /** Writes a new file, for its owner alone as it holds the disclosed values. Never overwrites. */
  public void save(Path file) {
    SafeFiles.createPrivate(file, toJson().getBytes(UTF_8));
  }

  public Scheme scheme() {
    return scheme;
  }

  /** Returns the {@link Request#context} that this proof claims to answer. */
  public byte[] context() {
    return context.clone();
  }

  /** Returns the {@link Challenge#nonce} that this proof claims to answer. */
  public byte[] nonce() {
    return nonce.clone();
  }

  /**
   * Returns the request that this proof of one credential says it answers. Its prover was free to
   * choose that, and nothing is verified yet.
   *
   * @throws RefusedException if it cannot be a proof for this issuer
   */
  public Request claimedRequest(PublicIssuer issuer) {
    if (claims != null) {
      return Claims.request(issuer, claims);
    }
    requireSchemeOf(issuer);
    return RefusedException.ifMalformed(
        "proof",
        () -> {
          Set<Integer> claimed = issuer.verifyingKey().disclosedValues(onlyEntry()).keySet();
          int count = issuer.type().attributes().size();
          if (claimed.stream().anyMatch(index -> index < 1 || index > count)) {
            throw new RefusedException(
                "The proof discloses an attribute that its type does not have");
          }
          return new Request(
              Clauses.of(new CredentialClause(issuer, new TreeSet<>(claimed), false)));
        });
  }

  void requireSchemeOf(PublicIssuer issuer) {
    if (scheme != issuer.scheme()) {
      throw new RefusedException(
          "The proof is for " + scheme + ", but the issuer uses " + issuer.scheme());
    }
  }

  /** For providers: returns the entry for each credential. */
  public List<JsonNode> entries() {
    return parts;
  }

  /** For providers: returns the entry of a proof that covers one credential, or refuses. */
  public JsonNode onlyEntry() {
    if (compound != null) {
      throw new RefusedException(
          "This is a compound proof, which can be checked only against its own request or policy");
    }
    if (parts.size() != 1) {
      throw new RefusedException("The proof covers " + parts.size() + " credentials, not 1");
    }
    return parts.get(0);
  }

  /**
   * For providers: returns the values that {@link #onlyEntry} claims, not yet verified. Refuses
   * unless they are exactly those that are asked for, and each is of its attribute's kind.
   */
  public Map<AttributeRef, byte[]> claimedValues(CredentialClause asked) {
    PublicIssuer issuer = asked.issuer();
    SortedMap<Integer, byte[]> claimed = issuer.verifyingKey().disclosedValues(onlyEntry());
    if (!claimed.keySet().equals(asked.disclosed())) {
      throw new RefusedException("The proof discloses other attributes than its request asks for");
    }
    Map<AttributeRef, byte[]> values = new HashMap<>();
    claimed.forEach((index, value) -> values.put(new AttributeRef(issuer, index), value));
    values.forEach(
        (field, value) -> AttributeValues.decode(scheme, field.attribute().kind(), value));
    return values;
  }

  Optional<JsonNode> claims() {
    return Optional.ofNullable(claims);
  }

  /** For providers: returns the rest of a compound proof. */
  public Optional<Compound> compound() {
    return Optional.ofNullable(compound);
  }
}
