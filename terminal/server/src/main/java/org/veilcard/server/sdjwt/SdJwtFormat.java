package org.veilcard.server.sdjwt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.sdjwt.DocumentStore;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.sdjwt.ClaimPaths;
import org.veilcard.credentials.sdjwt.ClaimTree;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.credentials.sdjwt.SdJwtVerifyingKey;
import org.veilcard.server.format.BatchIssuance;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.format.Holdings;
import org.veilcard.server.format.WireFormat;

/** SD-JWT VC as OpenID4VP 1.0 carries it, in appendix B.3. */
public final class SdJwtFormat implements WireFormat {
  /** For the service loader. */
  public SdJwtFormat() {}

  @Override
  public String name() {
    return "dc+sd-jwt";
  }

  @Override
  public boolean carries(Request request) {
    return request.isPlain() && request.issuer().scheme() == Scheme.SD_JWT;
  }

  @Override
  public JsonNode algorithms() {
    ObjectNode json = Json.object();
    json.putArray("sd-jwt_alg_values").add("ES256");
    json.putArray("kb-jwt_alg_values").add("ES256");
    return json;
  }

  @Override
  public void describe(Request request, String requestUri, ObjectNode query) {
    query
        .putObject("meta")
        .putArray("vct_values")
        .add(SdJwtVerifyingKey.of(request.issuer()).vct());
    request
        .disclosed()
        .forEach(attribute -> query.withArrayProperty("claims").add(claim(attribute)));
  }

  @Override
  public Disclosure verify(
      Request request, JsonNode presentation, Binding binding, Verifier verifier) {
    return Disclosure.of(
        request,
        SdJwtVerifyingKey.of(request.issuer())
            .verifyFresh(
                request.clauses().only(),
                presentation.asText(),
                binding.audience(),
                binding.nonce(),
                Clock.systemUTC()));
  }

  @Override
  public Optional<Candidate> match(JsonNode query, Holdings wallet) throws IOException {
    DocumentStore store = new DocumentStore(wallet.card().session());
    List<Candidate> fitting = new ArrayList<>();
    for (StoredCredential held : wallet.credentials()) {
      if (held.scheme() == Scheme.SD_JWT && held.tokens() > 0) {
        candidate(store, held, new ClaimsQuery(query)).ifPresent(fitting::add);
      }
    }
    // A query names a type, which several issuers may share.
    return fitting.size() > 1 ? Optional.of(wallet.choose(fitting)) : fitting.stream().findFirst();
  }

  private static Optional<Candidate> candidate(
      DocumentStore store, StoredCredential held, ClaimsQuery query) throws IOException {
    byte[] typeId = HexFormat.of().parseHex(held.typeId());
    SdJwtToken next = store.read(typeId);
    if (next.hasExpired(Instant.now())) {
      return Optional.empty();
    }
    List<ClaimTree.Leaf> claims = ClaimTree.held(next);
    return query
        .disclosures(claims)
        .map(
            chosen ->
                new Candidate(
                    explain(held, claims, chosen),
                    binding ->
                        TextNode.valueOf(
                            store
                                .present(typeId, chosen, binding.audience(), binding.nonce())
                                .toString())));
  }

  @Override
  public Optional<BatchIssuance> batchIssuance() {
    return Optional.of(new SdJwtBatches());
  }

  /** Returns an attribute as DCQL and an issuer's metadata name a claim. */
  static ObjectNode claim(Attribute attribute) {
    ObjectNode claim = Json.object();
    ArrayNode path = claim.putArray("path");
    ClaimPaths.of(attribute).forEach(path::addPOJO);
    return claim;
  }

  /** Names every claim that the verifier would see, also those that no disclosure guards. */
  private static List<String> explain(
      StoredCredential held, List<ClaimTree.Leaf> claims, Set<Integer> chosen) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "that you hold the credential '"
                    + held.name()
                    + "', whose issuer can recognise this showing"));
    claims.stream()
        .filter(
            leaf ->
                chosen.containsAll(leaf.needs())
                    && !Set.of("cnf", "vct").contains(leaf.path().get(0)))
        .forEach(leaf -> lines.add(leaf.name() + " = " + leaf.plainValue()));
    return lines;
  }
}
