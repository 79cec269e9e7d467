package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/**
 * A prover's numbers for all the clauses of a request, each list in the request's order.
 *
 * @param sHat the response for the master secret, which every clause shares
 */
public record CompoundProof(
    Scheme scheme,
    BigInteger salt,
    BigInteger c,
    BigInteger sHat,
    List<Shown> credentials,
    List<InequalityProof> inequalities,
    List<EncryptionProof> inspections,
    Optional<BigInteger> pseudonym) {
  public static final int SALT_BYTES = 16;

  /** One credential's showing. */
  public record Shown(DisclosureProof showing, Optional<NonRevocationProof> unrevoked) {
    private static final String UNREVOKED = "nonrev_proof";

    private static Shown fromJson(JsonNode json) {
      ObjectNode showing = Json.requireObject(json).deepCopy();
      Optional<JsonNode> unrevoked = Optional.ofNullable(showing.remove(UNREVOKED));
      return new Shown(
          DisclosureProof.fromJson(showing), unrevoked.map(NonRevocationProof::fromJson));
    }

    private JsonNode toJson() {
      ObjectNode json = showing.toJson();
      unrevoked.ifPresent(proof -> json.set(UNREVOKED, proof.toJson()));
      return json;
    }
  }

  /** Reads a proof file's {@code proofs} and {@code compound}, refusing any field to spare. */
  public static CompoundProof fromJson(Scheme scheme, List<JsonNode> proofs, JsonNode rest) {
    Json.allowFields(rest, "salt", "c", "s_response", "inequalities", "inspections", "pseudonym");
    return new CompoundProof(
        scheme,
        Json.number(rest, "salt"),
        Json.number(rest, "c"),
        Json.number(rest, "s_response"),
        proofs.stream().map(Shown::fromJson).toList(),
        Json.array(rest, "inequalities").valueStream().map(InequalityProof::fromJson).toList(),
        Json.array(rest, "inspections").valueStream().map(EncryptionProof::fromJson).toList(),
        rest.has("pseudonym") ? Optional.of(Json.number(rest, "pseudonym")) : Optional.empty());
  }

  /** Reads the numbers of a proof file. */
  static CompoundProof of(Proof proof) {
    Proof.Compound compound =
        proof.compound().orElseThrow(() -> new RefusedException("The proof is not a compound one"));
    return fromJson(proof.scheme(), proof.entries(), compound.rest());
  }

  /** Wraps these numbers as the answer to a request. */
  public Proof toProof(Request request, byte[] nonce) {
    BigInteger context = new Replay(request.clauses(), this, request.context(), nonce).context();
    return Proof.of(scheme, request, nonce, proofsJson(), new Proof.Compound(context, restJson()));
  }

  /** Refuses a verified proof unless each accumulator in it is its issuer's latest. */
  public void requireUnrevoked(Clauses asked) {
    for (int i = 0; i < credentials.size(); i++) {
      CredentialClause part = asked.parts().get(i);
      if (part.unrevoked()) {
        BigInteger nu = credentials.get(i).unrevoked.orElseThrow().nu();
        History.of(part.issuer()).requireLatest(nu, part.name());
      }
    }
  }

  /** Returns the parts that gabi can judge, in its JSON. */
  public List<JsonNode> proofsJson() {
    return credentials.stream().map(Shown::toJson).toList();
  }

  /** Returns all the rest. */
  public JsonNode restJson() {
    ObjectNode json =
        Json.object()
            .put("salt", Json.base64(salt))
            .put("c", Json.base64(c))
            .put("s_response", Json.base64(sHat));
    json.putArray("inequalities")
        .addAll(inequalities.stream().map(InequalityProof::toJson).toList());
    json.putArray("inspections").addAll(inspections.stream().map(EncryptionProof::toJson).toList());
    pseudonym.ifPresent(element -> json.put("pseudonym", Json.base64(element)));
    return json;
  }
}
