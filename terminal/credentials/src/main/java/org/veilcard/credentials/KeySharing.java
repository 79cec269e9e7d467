package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Refuses a second credential type under one key, wherever the signatures would not tell it from
 * the first: always in Idemix, and in U-Prove if both have the same token information. Demo keys
 * are exempt from the search through folders, as anyone can forge under those.
 */
final class KeySharing {
  static final String FILE = "token-types.json";
  private static final int FORMAT = 1;
  private static final int MAX_BYTES = 4 * 1024 * 1024;

  /** The text of each type under the key, by its token information in hex. Guarded by this. */
  private final Map<String, String> types = new TreeMap<>();

  private final IssuerFiles files;

  /** Starts the family of types that derive from one, which may have been saved before. */
  KeySharing(CredentialType first, IssuerFiles files) {
    this.files = files;
    types.put(name(first), first.toString());
  }

  /** Adds a type to the family, unless another has its token information. */
  synchronized void admit(CredentialType type) {
    load();
    String holder = types.putIfAbsent(name(type), type.toString());
    if (holder != null && !holder.equals(type.toString())) {
      throw new BadInputException(
          "The type %s already has this token information under this key, so their tokens could pass for each other"
              .formatted(Choices.quoteWhole(holder)));
    }
  }

  /** As {@link #admit}, and tells every other process that issues from the same folder. */
  void admitDurably(CredentialType type) {
    files.locked(
        () -> {
          admit(type);
          if (!stored().containsKey(name(type))) {
            files.write(FILE, toText(), SafeFiles::replace);
          }
          return type;
        });
  }

  /** Returns the file that a saved issuer carries along, by name, if it has relatives. */
  synchronized Map<String, String> files() {
    load();
    return types.size() > 1 ? Map.of(FILE, toText()) : Map.of();
  }

  /** Refuses an issuer that clashes with the one in a folder, if that is an issuer's folder. */
  static void checkAgainst(PublicIssuer issuer, Path folder) {
    IssuerFolder.peek(folder)
        .filter(other -> clashes(issuer, other))
        .ifPresent(
            other -> {
              throw new BadInputException(
                  "The issuer in %s has the same key for the type %s, and one credential could pass for the other. Generate a key for each type, or give this one the same name and attributes"
                      .formatted(folder, Choices.quoteWhole(other.type().toString())));
            });
  }

  /** Refuses to put an issuer into a folder beside one that it clashes with. */
  static void checkNeighbours(PublicIssuer issuer, Path folder) {
    Path parent = folder.toAbsolutePath().normalize().getParent();
    if (parent == null
        || fingerprints(issuer).isEmpty()
        || !Files.isDirectory(parent)
        || !Files.isReadable(parent)) {
      return;
    }
    try (Stream<Path> neighbours = Files.list(parent)) {
      neighbours.forEach(neighbour -> checkAgainst(issuer, neighbour));
    } catch (IOException e) {
      throw new BadInputException("Cannot list " + parent + ": " + SafeFiles.reason(e), e);
    }
  }

  private static boolean clashes(PublicIssuer issuer, IssuerFolder.Manifest other) {
    return !other.type().toString().equals(issuer.type().toString())
        && Arrays.equals(other.type().tokenInformation(), issuer.type().tokenInformation())
        && fingerprints(issuer).contains(other.fingerprint().toLowerCase(Locale.ROOT));
  }

  private static Set<String> fingerprints(PublicIssuer issuer) {
    if (issuer.isDemo()) {
      return Set.of();
    }
    return issuer.scheme().has(Capability.TOKEN_INFORMATION)
        ? Set.of(issuer.keyFingerprint())
        : issuer.verifyingKey().rivalFingerprints();
  }

  private void load() {
    stored().forEach(types::putIfAbsent);
  }

  private Map<String, String> stored() {
    return files.has(FILE) ? files.read(FILE, MAX_BYTES, KeySharing::parse) : Map.of();
  }

  private synchronized String toText() {
    ObjectNode json = Json.object().put("format", FORMAT);
    types.forEach(json.putObject("types")::put);
    return Json.pretty(json);
  }

  private static Map<String, String> parse(String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, FORMAT);
    Json.requireFields(json, "format", "types");
    return Json.textsByName(json, "types");
  }

  private static String name(CredentialType type) {
    return HexFormat.of().formatHex(type.tokenInformation());
  }
}
