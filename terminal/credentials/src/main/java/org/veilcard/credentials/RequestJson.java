package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * A request as JSON. A policy file names the folders of its issuers and inspectors, and a message
 * carries their public keys in the same places.
 */
final class RequestJson {
  /** A request has room for one issuer of the largest size, and so for several usual ones. */
  static final int MAX_BYTES = 2 * IssuerFolder.MAX_BUNDLE_BYTES;

  private static final int FORMAT = 1;
  private static final int MAX_POLICY_BYTES = 64 * 1024;

  /** Each takes the clause that names a key. */
  private final Function<JsonNode, PublicIssuer> issuers;

  private final Function<JsonNode, PublicInspector> inspectors;

  private RequestJson(
      Function<JsonNode, PublicIssuer> issuers, Function<JsonNode, PublicInspector> inspectors) {
    this.issuers = issuers;
    this.inspectors = inspectors;
  }

  static Request readPolicy(Path file, Charset encoding) {
    RequestJson reader =
        new RequestJson(
            clause -> PublicIssuer.open(folder(file, clause, "issuer")),
            clause -> PublicInspector.open(folder(file, clause, "inspector")));
    return TextFiles.parse(
        file, encoding, MAX_POLICY_BYTES, text -> reader.parse(Json.parse(text)));
  }

  static Request read(JsonNode message) {
    return new RequestJson(
            clause -> IssuerFolder.fromJson(Json.field(clause, "issuer")),
            clause -> PublicInspector.fromJson(Json.field(clause, "inspector")))
        .parse(message);
  }

  static Request read(
      JsonNode policy,
      Function<String, PublicIssuer> issuers,
      Function<String, PublicInspector> inspectors) {
    return new RequestJson(
            clause -> issuers.apply(Json.text(clause, "issuer")),
            clause -> inspectors.apply(Json.text(clause, "inspector")))
        .parse(policy);
  }

  static JsonNode write(Request request) {
    Clauses asked = request.clauses();
    ObjectNode json = Json.object().put("format", FORMAT);
    ArrayNode credentials = json.putArray("credentials");
    for (CredentialClause part : asked.parts()) {
      putDisclosure(credentials.addObject(), part)
          .set("issuer", IssuerFolder.toJson(part.issuer()));
    }
    ArrayNode inspect = json.putArray("inspect");
    for (InspectionClause each : asked.inspections()) {
      inspect
          .addObject()
          .put("attribute", each.field().toString())
          .put("purpose", each.purpose())
          .set("inspector", each.inspector().toJson());
    }
    return putClauses(json, asked);
  }

  /** Writes what is asked of one credential. */
  static ObjectNode putDisclosure(ObjectNode json, CredentialClause part) {
    ArrayNode disclose = json.putArray("disclose");
    part.fields().stream()
        .filter(part::discloses)
        .forEach(field -> disclose.add(field.attribute().name()));
    return json.put("unrevoked", part.unrevoked());
  }

  /** Writes the clauses that name no key: conditions, commitments and a pseudonym. */
  static ObjectNode putClauses(ObjectNode json, Clauses asked) {
    ArrayNode where = json.putArray("where");
    asked.conditions().forEach(condition -> where.add(condition.typed()));
    ArrayNode commit = json.putArray("commit");
    asked.committed().forEach(field -> commit.add(asked.name(field)));
    asked.scope().ifPresent(scope -> json.put("pseudonym", scope));
    return json;
  }

  /** Reads what {@link #putDisclosure} wrote. */
  static Request disclosure(PublicIssuer issuer, JsonNode json) {
    Request request = Request.of(issuer, Json.texts(json, "disclose"));
    if (!json.has("unrevoked")) {
      return request;
    }
    return Json.bool(json, "unrevoked") ? request.unrevoked() : request.allowRevoked();
  }

  /** Adds what {@link #putClauses} wrote. */
  static Request withClauses(Request credentials, JsonNode json) {
    Request request =
        json.has("pseudonym") ? credentials.pseudonym(Json.text(json, "pseudonym")) : credentials;
    for (String condition : Json.texts(json, "where")) {
      request = request.where(condition);
    }
    for (String attribute : Json.texts(json, "commit")) {
      request = request.commit(attribute);
    }
    return request;
  }

  private Request parse(JsonNode json) {
    Json.requireFormat(json, FORMAT);
    Json.allowFields(json, "format", "credentials", "where", "pseudonym", "inspect", "commit");
    Request request = new Request(Clauses.NONE);
    for (JsonNode credential : Json.items(json, "credentials")) {
      Json.allowFields(credential, "issuer", "disclose", "unrevoked");
      request = request.and(disclosure(issuers.apply(credential), credential));
    }
    if (request.issuers().isEmpty() && !json.has("pseudonym")) {
      throw new BadInputException("It asks for nothing. Give 'credentials' or 'pseudonym'");
    }
    for (JsonNode inspection : Json.items(json, "inspect")) {
      Json.requireFields(inspection, "attribute", "inspector", "purpose");
      request =
          request.inspect(
              Json.text(inspection, "attribute"),
              inspectors.apply(inspection),
              Json.text(inspection, "purpose"));
    }
    return withClauses(request, json);
  }

  private static Path folder(Path policy, JsonNode clause, String field) {
    try {
      return policy.resolveSibling(Json.text(clause, field));
    } catch (InvalidPathException e) {
      throw new BadInputException("The field '" + field + "' must be a path", e);
    }
  }
}
