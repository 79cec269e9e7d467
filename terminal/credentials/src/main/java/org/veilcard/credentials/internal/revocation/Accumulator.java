package org.veilcard.credentials.internal.revocation;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.internal.SafeFiles;

/** An issuer's published revocations, read afresh at each use. Thread-safe. */
public final class Accumulator {
  private static final String FILE = "revocations.json";

  private final Store store;
  private History checked;
  private @Nullable String checkedText;

  /** Reads from an issuer folder or, without one, starts in memory. */
  public Accumulator(BigInteger n, byte[] keyFingerprint, @Nullable Path folder) {
    store = new Store(folder);
    checked = History.empty(n, keyFingerprint);
  }

  /** Returns the history as it is now, or throws {@link BadInputException}. */
  public synchronized History history() {
    return store.read(FILE, checked::toText, this::accept);
  }

  /** Returns the text of the public file, by name. */
  public Map<String, String> files() {
    return Map.of(FILE, history().toText());
  }

  /** Brings a copy of this accumulator up to date, unless that would lose revocations. */
  public void refresh(Accumulator copy) {
    copy.store.locked(
        () -> {
          History latest = copy.history().continuedBy(history().toText());
          copy.publish(latest);
          return latest;
        });
  }

  Store store() {
    return store;
  }

  void publish(History history) {
    store.write(FILE, history.toText(), SafeFiles::replace);
  }

  private History accept(String text) {
    if (!text.equals(checkedText)) {
      checked = checked.continuedBy(text);
      checkedText = text;
    }
    return checked;
  }
}
