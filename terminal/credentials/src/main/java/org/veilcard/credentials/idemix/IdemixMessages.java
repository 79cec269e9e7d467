package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HexFormat;
import java.util.Optional;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Scheme;

/** The bodies of an Idemix issuance's messages: "Issuance" in docs/formats.md. */
public final class IdemixMessages {
  /** The holder asks, with an empty body, and the issuer answers with an {@link Opening}. */
  public static final String BEGIN = "begin";

  /** The holder sends a {@link Committed}, and the issuer answers with a {@link Signed}. */
  public static final String SIGN = "sign";

  private IdemixMessages() {}

  /** The context and the nonce n1, to which the holder's commitment is bound. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier of wire bytes; nothing compares two.
  public record Opening(byte[] context, byte[] nonce) {
    public static Opening fromJson(JsonNode json) {
      return new Opening(Json.hex(json, "context"), Json.hex(json, "nonce"));
    }

    JsonNode toJson() {
      return Json.object()
          .put("context", HexFormat.of().formatHex(context))
          .put("nonce", HexFormat.of().formatHex(nonce));
    }
  }

  /** The holder's commitment, with the showing that the terms ask for first. */
  public record Committed(Commitment commitment, Optional<CompoundProof> showing) {
    static Committed fromJson(Scheme scheme, JsonNode json) {
      Json.allowFields(json, "commitment", "proofs", "compound");
      return new Committed(
          Commitment.fromJson(Json.field(json, "commitment")),
          Optional.ofNullable(json.get("compound"))
              .map(rest -> CompoundProof.fromJson(scheme, Json.items(json, "proofs"), rest)));
    }

    public JsonNode toJson() {
      ObjectNode json = Json.object().set("commitment", commitment.toJson());
      showing.ifPresent(
          proof -> {
            json.putArray("proofs").addAll(proof.proofsJson());
            json.set("compound", proof.restJson());
          });
      return json;
    }
  }

  /** The signature, with the first witness of a revocable credential. */
  public record Signed(IssuerSignature signature, Optional<AccumulatorWitness> witness) {
    public static Signed fromJson(JsonNode json) {
      return new Signed(
          IssuerSignature.fromJson(Json.field(json, "signature")),
          Optional.ofNullable(json.get("witness")).map(AccumulatorWitness::fromJson));
    }

    JsonNode toJson() {
      ObjectNode json = Json.object().set("signature", signature.toJson());
      witness.ifPresent(first -> json.set("witness", first.toJson()));
      return json;
    }
  }
}
