package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.credentials.SigningKey;

/**
 * The issuer's private record of which handle went out under which reference. Whether a handle is
 * revoked stands only in the published history, so each change writes one file.
 */
final class Ledger implements SigningKey.Handles {
  static final String FILE = "handles.json";
  private static final int FORMAT = 1;
  private static final String AUTOMATIC = "auto-";

  private static final SecureRandom RANDOM = new SecureRandom();

  private final Accumulator accumulator;
  private final IssuerFiles store;
  private final IdemixSigningKey key;

  Ledger(Accumulator accumulator, IdemixSigningKey key) {
    this.accumulator = accumulator;
    this.store = accumulator.store();
    this.key = key;
  }

  @Override
  public SigningKey.Handle enter(Optional<String> reference) {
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
          if (accumulator.history().revoked().contains(handle)) {
            throw new BadInputException(
                "The reference " + Choices.quote(name) + " is revoked. Use a new one");
          }
          return new SigningKey.Handle(name, handle);
        });
  }

  /** Returns a handle's witness for the latest value, unless it is revoked. */
  AccumulatorWitness witness(BigInteger handle) {
    History history = accumulator.history();
    if (history.revoked().contains(handle)) {
      throw new RefusedException("The credential was revoked while it was being issued");
    }
    return new AccumulatorWitness(history.latest(), key.root(history.latest(), handle));
  }

  @Override
  public boolean revoke(String name) {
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

  @Override
  public Map<String, Boolean> references() {
    Set<BigInteger> revoked = accumulator.history().revoked();
    Map<String, Boolean> references = new LinkedHashMap<>();
    handles().forEach((name, handle) -> references.put(name, revoked.contains(handle)));
    return Collections.unmodifiableMap(references);
  }

  @Override
  public void save(Path folder, Runnable writer) {
    store.locked(
        () -> {
          writer.run();
          store.settleIn(folder);
          return folder;
        });
  }

  /** Returns the text of the private file, by name. */
  Map<String, String> files() {
    return Map.of(FILE, toText(handles()));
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
    return store.read(FILE, Accumulator.MAX_BYTES, Ledger::parse);
  }

  private static Map<String, BigInteger> parse(String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, FORMAT);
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

  static String toText(Map<String, BigInteger> handles) {
    ObjectNode json = Json.object().put("format", FORMAT);
    ObjectNode byName = json.putObject("handles");
    handles.forEach((name, handle) -> byName.put(name, Json.base64(handle)));
    return Json.pretty(json);
  }
}
