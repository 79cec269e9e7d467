package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.veilcard.credentials.internal.Json;
import org.veilcard.credentials.internal.TextFiles;
import org.veilcard.credentials.internal.request.Clauses;

/** The policy file of docs/proofs.md: a request as people write it down. */
final class PolicyFile {
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 64 * 1024;

  private final Path file;

  private PolicyFile(Path file) {
    this.file = file;
  }

  static Request read(Path file) {
    return TextFiles.parse(file, MAX_BYTES, text -> new PolicyFile(file).parse(Json.parse(text)));
  }

  private Request parse(JsonNode json) {
    Json.requireFormat(json, FORMAT);
    Json.allowFields(json, "format", "credentials", "where", "pseudonym", "inspect", "commit");
    Request request = new Request(Clauses.NONE);
    for (JsonNode credential : Json.items(json, "credentials")) {
      request = request.and(credential(credential));
    }
    if (request.issuers().isEmpty() && !json.has("pseudonym")) {
      throw new BadInputException("It asks for nothing. Give 'credentials' or 'pseudonym'");
    }
    for (JsonNode inspection : Json.items(json, "inspect")) {
      Json.requireFields(inspection, "attribute", "inspector", "purpose");
      request =
          request.inspect(
              Json.text(inspection, "attribute"),
              PublicInspector.open(folder(inspection, "inspector")),
              Json.text(inspection, "purpose"));
    }
    return withClauses(request, json);
  }

  /** Adds the clauses that name no folder: a pseudonym, conditions and commitments. */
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

  private Request credential(JsonNode json) {
    Json.allowFields(json, "issuer", "disclose", "unrevoked");
    Request request =
        Request.of(PublicIssuer.open(folder(json, "issuer")), Json.texts(json, "disclose"));
    if (!json.has("unrevoked")) {
      return request;
    }
    return Json.bool(json, "unrevoked") ? request.unrevoked() : request.allowRevoked();
  }

  private Path folder(JsonNode json, String field) {
    try {
      return file.resolveSibling(Json.text(json, field));
    } catch (InvalidPathException e) {
      throw new BadInputException("The field '" + field + "' must be a path", e);
    }
  }
}
