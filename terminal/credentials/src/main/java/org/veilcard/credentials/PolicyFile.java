package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.credentials.internal.Json;
import org.veilcard.credentials.internal.TextFiles;
import org.veilcard.credentials.internal.request.Clauses;

/** The policy file of docs/formats.md: a request as people write it down. */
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
    for (JsonNode credential : list(json, "credentials")) {
      request = request.and(credential(credential));
    }
    if (json.has("pseudonym")) {
      request = request.pseudonym(Json.text(json, "pseudonym"));
    } else if (request.issuers().isEmpty()) {
      throw new BadInputException("It asks for nothing. Give 'credentials' or 'pseudonym'");
    }
    for (String condition : texts(json, "where")) {
      request = request.where(condition);
    }
    for (JsonNode inspection : list(json, "inspect")) {
      Json.requireFields(inspection, "attribute", "inspector", "purpose");
      request =
          request.inspect(
              Json.text(inspection, "attribute"),
              PublicInspector.open(folder(inspection, "inspector")),
              Json.text(inspection, "purpose"));
    }
    for (String attribute : texts(json, "commit")) {
      request = request.commit(attribute);
    }
    return request;
  }

  private Request credential(JsonNode json) {
    Json.allowFields(json, "issuer", "disclose", "unrevoked");
    Request request =
        Request.of(PublicIssuer.open(folder(json, "issuer")), texts(json, "disclose"));
    boolean unrevoked =
        json.has("unrevoked")
            ? Json.bool(json, "unrevoked")
            : request.issuer().type().isRevocable();
    return unrevoked ? request.unrevoked() : request;
  }

  private Path folder(JsonNode json, String field) {
    try {
      return file.resolveSibling(Json.text(json, field));
    } catch (InvalidPathException e) {
      throw new BadInputException("The field '" + field + "' must be a path", e);
    }
  }

  private static Iterable<JsonNode> list(JsonNode json, String field) {
    return json.has(field) ? Json.array(json, field) : List.of();
  }

  private static List<String> texts(JsonNode json, String field) {
    List<String> texts = new ArrayList<>();
    for (JsonNode item : list(json, field)) {
      if (!item.isTextual()) {
        throw new BadInputException("The field '" + field + "' must be a list of strings");
      }
      texts.add(item.textValue());
    }
    return texts;
  }
}
