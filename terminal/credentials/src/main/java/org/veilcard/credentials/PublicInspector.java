package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The key to which {@link Request#inspect} has a card encrypt an attribute. */
public final class PublicInspector {
  private static final String FILE = "inspector.json";
  static final int FORMAT = 1;
  static final int MAX_BYTES = 16 * 1024;

  private final InspectorKey key;

  PublicInspector(InspectorKey key) {
    this.key = key;
  }

  /** Reads an inspector folder, which need not hold the private key. */
  public static PublicInspector open(Path folder) {
    Path file = folder.resolve(FILE);
    if (!Files.exists(file)) {
      throw new BadInputException(folder + " is not an inspector folder: there is no " + file);
    }
    return TextFiles.parse(file, MAX_BYTES, text -> fromJson(Json.parse(text)));
  }

  /** Writes a folder for verifiers, without the private key. It must be absent or empty. */
  public void save(Path folder) {
    SafeFiles.createFolder(folder, files(), Map.of());
  }

  /** Returns the key's SHA-256, in hex. */
  public String fingerprint() {
    return HexFormat.of().formatHex(key.fingerprint());
  }

  InspectorKey key() {
    return key;
  }

  Map<String, String> files() {
    return Map.of(FILE, Json.pretty(toJson()));
  }

  JsonNode toJson() {
    return Json.object()
        .put("format", FORMAT)
        .put("n", Json.base64(key.n()))
        .put("g", Json.base64(key.g()));
  }

  static PublicInspector fromJson(JsonNode json) {
    Json.requireFormat(json, FORMAT);
    Json.requireFields(json, "format", "n", "g");
    return new PublicInspector(InspectorKey.of(Json.number(json, "n"), Json.number(json, "g")));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PublicInspector that && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return "inspector " + fingerprint();
  }
}
