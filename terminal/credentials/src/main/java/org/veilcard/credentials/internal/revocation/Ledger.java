package org.veilcard.credentials.internal.revocation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.internal.Choices;
import org.veilcard.credentials.internal.Json;
import org.veilcard.credentials.internal.SafeFiles;
import org.veilcard.credentials.internal.idemix.IdemixSigningKey;

/**
 * The issuer's private record of which handle went out under which reference. Whether a handle is
 * revoked stands only in the published history, so each change writes one file.
 */
public final class Ledger {
  private static final String FILE = "handles.json";
  private static final String AUTOMATIC = "auto-";
  private static final int MAX_REFERENCE = 64;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Accumulator accumulator;
  private final Store store;
  private final IdemixSigningKey key;

  /** A handle, and the name by which an operator can revoke it. */
  public record Entry(String reference, BigInteger handle) {}

  /** A witness u with u^handle = nu. */
  public record Witness(BigInteger nu, BigInteger u) {}

  public Ledger(Accumulator accumulator, IdemixSigningKey key) {
    this.accumulator = accumulator;
    this.store = accumulator.store();
    this.key = key;
  }

  /** Checks a reference, and returns the one spelling under which it is kept. */
  public static String tidy(String reference) {
    String name = Normalizer.normalize(Choices.strip(reference), Normalizer.Form.NFC);
    if (!name.matches("\\P{C}{1," + MAX_REFERENCE + "}")) {
      throw new BadInputException(
          "A reference is one line of 1 to " + MAX_REFERENCE + " characters");
    }
    return name;
  }

  /** Returns a reference's handle, so that an issuance can be repeated, or records a new one. */
  public Entry enter(Optional<String> reference) {
    return store.locked(
        () -> {
          Map<String, BigInteger> handles = handles();
          String name = reference.orElseGet(() -> nextAutomatic(handles));
          BigInteger handle = handles.get(name);
          if (handle == null) {
            handle = draw(handles);
            handles.put(name, handle);
            store.write(FILE, toText(handles), SafeFiles::replacePrivate);
          }
          Entry entry = new Entry(name, handle);
          requireUnrevoked(entry, accumulator.history());
          return entry;
        });
  }

  /** Returns a handle's witness for the latest value, unless it is revoked. */
  public Witness witness(Entry entry) {
    History history = accumulator.history();
    requireUnrevoked(entry, history);
    return new Witness(history.latest(), key.root(history.latest(), entry.handle));
  }

  /** Revokes a reference's handle, and returns false if it already was. */
  public boolean revoke(String reference) {
    String name = tidy(reference);
    return store.locked(
        () -> {
          BigInteger y = handles().get(name);
          if (y == null) {
            throw new BadInputException(
                "No credential was issued under the reference " + Choices.quote(name));
          }
          History history = accumulator.history();
          if (history.revoked().contains(y)) {
            return false;
          }
          accumulator.publish(history.with(new History.Step(y, key.root(history.latest(), y))));
          return true;
        });
  }

  /** Returns each reference, oldest first, and whether it is revoked. */
  public Map<String, Boolean> references() {
    Set<BigInteger> revoked = accumulator.history().revoked();
    Map<String, Boolean> references = new LinkedHashMap<>();
    handles().forEach((name, handle) -> references.put(name, revoked.contains(handle)));
    return Collections.unmodifiableMap(references);
  }

  /**
   * Has {@code writer} make a folder with the private file. A ledger in memory then lives there.
   */
  public void save(Path folder, Consumer<Map<String, String>> writer) {
    store.locked(
        () -> {
          writer.accept(Map.of(FILE, toText(handles())));
          store.settleIn(folder);
          return folder;
        });
  }

  private static void requireUnrevoked(Entry entry, History history) {
    if (history.revoked().contains(entry.handle)) {
      throw new BadInputException(
          "The reference " + Choices.quote(entry.reference) + " is revoked. Use a new one");
    }
  }

  /**
   * Not a bare number, which an operator's own member numbers would meet and share a handle with.
   */
  private static String nextAutomatic(Map<String, BigInteger> handles) {
    int number = handles.size() + 1;
    while (handles.containsKey(AUTOMATIC + number)) {
      number++;
    }
    return AUTOMATIC + number;
  }

  private static BigInteger draw(Map<String, BigInteger> handles) {
    if (handles.size() >= History.MAX_STEPS) {
      throw new BadInputException(
          "An issuer has at most " + History.MAX_STEPS + " references. Make a new issuer");
    }
    while (true) {
      BigInteger handle = BigInteger.probablePrime(History.HANDLE_BITS, RANDOM);
      if (!handles.containsValue(handle)) {
        return handle;
      }
    }
  }

  private Map<String, BigInteger> handles() {
    return store.read(FILE, () -> toText(Map.of()), Ledger::parse);
  }

  private static Map<String, BigInteger> parse(String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, History.FORMAT);
    Json.requireFields(json, "format", "handles");
    Map<String, BigInteger> handles = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry :
        Json.requireObject(Json.field(json, "handles")).properties()) {
      BigInteger handle = Json.asNumber(entry.getValue(), entry.getKey());
      if (!History.isHandle(handle)) {
        throw new BadInputException(
            "The handle of " + Choices.quote(entry.getKey()) + " is damaged");
      }
      handles.put(entry.getKey(), handle);
    }
    return handles;
  }

  private static String toText(Map<String, BigInteger> handles) {
    ObjectNode json = Json.object().put("format", History.FORMAT);
    ObjectNode byName = json.putObject("handles");
    handles.forEach((name, handle) -> byName.put(name, Json.base64(handle)));
    return Json.pretty(json);
  }
}
