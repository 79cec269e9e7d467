package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The issuer folder of docs/formats.md: a manifest beside the scheme's own key files. */
final class IssuerFolder {
  private static final String MANIFEST = "issuer.json";
  private static final List<String> PRIVATE_KEYS = List.of("private-key.xml", "private-key.json");
  private static final int FORMAT = 1;

  /** Room for the largest key with the longest history of revocations. */
  static final int MAX_BUNDLE_BYTES = 16 * 1024 * 1024;

  private static final int MAX_BYTES = 64 * 1024;

  record Manifest(Scheme scheme, CredentialType type, boolean demo, String fingerprint) {}

  private IssuerFolder() {}

  static PublicIssuer read(Path folder) {
    Path file = folder.resolve(MANIFEST);
    if (!Files.exists(file)) {
      throw new BadInputException(folder + " is not an issuer folder: there is no " + file);
    }
    return read(IssuerFiles.in(folder));
  }

  private static PublicIssuer read(IssuerFiles files) {
    Manifest manifest = files.read(MANIFEST, MAX_BYTES, IssuerFolder::parseManifest);
    VerifyingKey key = manifest.scheme.provider().readPublicKey(manifest.type, files);
    PublicIssuer issuer = new PublicIssuer(manifest.type, key, manifest.demo, files);
    if (!issuer.keyFingerprint().equalsIgnoreCase(manifest.fingerprint)) {
      throw new BadInputException(
          "The public key in " + files + " is not the one that " + MANIFEST + " describes");
    }
    return issuer;
  }

  /** Reads a bundle: the public files of a folder, as the strings of one JSON object. */
  static PublicIssuer fromJson(JsonNode json) {
    Json.requireFormat(json, FORMAT);
    Json.requireFields(json, "format", "files");
    Map<String, String> texts = Json.textsByName(json, "files");
    if (PRIVATE_KEYS.stream().anyMatch(texts::containsKey)) {
      throw new BadInputException("A public issuer must not hold a private key");
    }
    return read(IssuerFiles.of(texts));
  }

  /** Reads what a folder says that it holds, if it is an issuer's and can be read. */
  static Optional<Manifest> peek(Path folder) {
    try {
      return Optional.of(folder.resolve(MANIFEST))
          .filter(Files::isRegularFile)
          .map(file -> TextFiles.parse(file, MAX_BYTES, IssuerFolder::parseManifest));
    } catch (BadInputException notOurs) {
      return Optional.empty();
    }
  }

  static JsonNode toJson(PublicIssuer issuer) {
    ObjectNode json = Json.object().put("format", FORMAT);
    publicFiles(issuer).forEach(json.putObject("files")::put);
    return json;
  }

  static void write(Path folder, PublicIssuer issuer, Map<String, String> privateFiles) {
    SafeFiles.createFolder(folder, publicFiles(issuer), privateFiles);
  }

  private static Map<String, String> publicFiles(PublicIssuer issuer) {
    Map<String, String> files = new TreeMap<>(issuer.verifyingKey().files());
    files.putAll(issuer.family().files());
    files.put(MANIFEST, Json.pretty(manifest(issuer)));
    return files;
  }

  static void publish(Path folder, PublicIssuer issuer) {
    if (!Files.exists(folder.resolve(MANIFEST))) {
      write(folder, issuer, Map.of());
      return;
    }
    PublicIssuer copy = read(folder);
    if (!copy.equals(issuer)) {
      throw new BadInputException(folder + " holds another issuer. Choose another folder");
    }
    if (PRIVATE_KEYS.stream().map(folder::resolve).anyMatch(Files::exists)) {
      throw new BadInputException(folder + " holds the private key, so it is no public copy");
    }
    copy.verifyingKey().revocations().ifPresent(old -> old.updateFrom(issuer.verifyingKey()));
  }

  private static ObjectNode manifest(PublicIssuer issuer) {
    CredentialType type = issuer.type();
    ObjectNode json = Json.object();
    json.put("format", FORMAT);
    json.put("scheme", issuer.scheme().toString());
    json.put("name", type.name());
    ArrayNode attributes = json.putArray("attributes");
    type.ownAttributes().forEach(attribute -> attributes.add(attribute.toString()));
    json.put("gates", type.isGateReadable());
    if (type.isRevocable()) {
      json.put("revocable", true);
    }
    if (type.isDeviceProtected()) {
      json.put("device", true);
    }
    if (type.isPass()) {
      json.put("pass", true);
    }
    json.put("token_information", HexFormat.of().formatHex(type.tokenInformation()));
    json.put("key_fingerprint", issuer.keyFingerprint());
    json.put("demo", issuer.isDemo());
    return json;
  }

  private static Manifest parseManifest(String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, FORMAT);
    Json.allowFields(
        json,
        "format",
        "scheme",
        "name",
        "attributes",
        "gates",
        "revocable",
        "device",
        "pass",
        "token_information",
        "key_fingerprint",
        "demo");
    List<Attribute> attributes = new ArrayList<>();
    for (JsonNode attribute : Json.array(json, "attributes")) {
      attributes.add(Attribute.parse(attribute.asText()));
    }
    CredentialType type =
        CredentialType.of(Json.text(json, "name"), attributes)
            .withTokenInformation(Json.hex(json, "token_information"));
    type = Json.flag(json, "revocable") ? type.revocable() : type;
    type = Json.flag(json, "device") ? type.deviceProtected() : type;
    type = Json.flag(json, "pass") ? type.asPass() : type;
    Scheme scheme = Scheme.parse(Json.text(json, "scheme"));
    type.requireCarriedBy(scheme);
    return new Manifest(
        scheme,
        Json.bool(json, "gates") ? type : type.hiddenFromGates(),
        Json.bool(json, "demo"),
        Json.text(json, "key_fingerprint"));
  }
}
