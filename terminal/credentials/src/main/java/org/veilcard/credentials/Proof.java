package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Json;
import org.veilcard.credentials.internal.SafeFiles;
import org.veilcard.credentials.internal.TextFiles;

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
  record Compound(BigInteger context, JsonNode rest) {}

  Proof(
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

  /** Reads a proof file, or throws {@link BadInputException}. */
  public static Proof read(Path file) {
    return TextFiles.parse(file, MAX_BYTES, Proof::fromJson);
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
        fixedNumber(json, compound == null ? "context" : "request", Bytes.HASH_LENGTH),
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
    return Bytes.fixed(number, width);
  }

  /** Returns the text of a proof file. */
  public String toJson() {
    ObjectNode json = Json.object();
    json.put("format", FORMAT);
    json.put("scheme", scheme.toString());
    json.put("context", Json.base64(compound == null ? Bytes.number(context) : compound.context));
    json.put("nonce", Json.base64(Bytes.number(nonce)));
    json.putArray("proofs").addAll(parts);
    if (compound != null) {
      json.put("request", Json.base64(Bytes.number(context)));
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

  List<JsonNode> parts() {
    return parts;
  }

  Optional<JsonNode> claims() {
    return Optional.ofNullable(claims);
  }

  Optional<Compound> compound() {
    return Optional.ofNullable(compound);
  }
}
