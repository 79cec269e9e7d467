package org.veilcard.credentials.idemix;

import java.math.BigInteger;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.credentials.VerifyingKey;

/** An issuer's published revocations, read afresh at each use. Thread-safe. */
final class Accumulator implements VerifyingKey.Revocations {
  /** Of this file and of the issuer's handles. */
  static final int MAX_BYTES = 24 * 1024 * 1024;

  private static final String FILE = "revocations.json";

  private final IssuerFiles store;
  private History checked;
  private @Nullable String checkedText;

  /** Reads from an issuer's files or, without any, starts empty in memory. */
  Accumulator(BigInteger n, byte[] keyFingerprint, @Nullable IssuerFiles files) {
    checked = History.empty(n, keyFingerprint);
    store =
        files != null
            ? files
            : IssuerFiles.of(Map.of(FILE, checked.toText(), Ledger.FILE, Ledger.toText(Map.of())));
  }

  /** Returns the history as it is now, or throws {@link BadInputException}. */
  synchronized History history() {
    return store.read(FILE, MAX_BYTES, this::accept);
  }

  /** Returns the text of the public file, by name. */
  Map<String, String> files() {
    return Map.of(FILE, history().toText());
  }

  @Override
  public int count() {
    return history().steps().size();
  }

  @Override
  public void updateFrom(VerifyingKey newer) {
    String text = Objects.requireNonNull(newer.files().get(FILE));
    store.locked(
        () -> {
          History latest = history().continuedBy(text);
          publish(latest);
          return latest;
        });
  }

  IssuerFiles store() {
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
