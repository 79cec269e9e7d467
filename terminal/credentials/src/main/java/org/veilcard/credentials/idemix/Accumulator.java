package org.veilcard.credentials.idemix;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.idemix.RevocationList.Seal;

/**
 * An issuer's revocations in one folder, read afresh at each use. Thread-safe.
 *
 * <p>The folder with the private key is the source, and is right by definition. Any other is a
 * copy, which counts only while the issuer's seal on it is valid, and never goes back to an older
 * list.
 */
final class Accumulator implements VerifyingKey.Revocations {
  /** Of this file and of the issuer's handles. */
  static final int MAX_BYTES = 24 * 1024 * 1024;

  private static final String FILE = "revocations.json";

  /** Holds the highest number that a list in this folder has had. */
  private static final String SEEN_FILE = "revocations-seen.json";

  private static final int SEEN_FORMAT = 1;

  private final IssuerFiles store;
  private RevocationList checked;
  private @Nullable String checkedText;

  Accumulator(BigInteger n, byte[] keyFingerprint, IssuerFiles store) {
    this.store = store;
    checked = new RevocationList(History.empty(n, keyFingerprint), Optional.empty());
  }

  /** Returns the files of an issuer that has no folder yet, and has revoked nothing. */
  static IssuerFiles start(Map<String, String> keyFiles) {
    Map<String, String> files = new HashMap<>(keyFiles);
    files.put(FILE, RevocationList.EMPTY);
    files.put(Ledger.FILE, Ledger.toText(Map.of()));
    return IssuerFiles.of(files);
  }

  /** Returns the history as it is now, or throws {@link BadInputException} if it is not current. */
  History history() {
    RevocationList list = list();
    if (!isSource()) {
      String remedy = " Have the issuer run 'veilcard issuer publish' again";
      Seal seal =
          list.seal()
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "The revocations in " + store + " are not signed." + remedy));
      if (!Instant.now().isBefore(seal.until())) {
        throw new BadInputException(
            "The revocations in "
                + store
                + " were valid only until "
                + seal.until()
                + "."
                + remedy);
      }
    }
    return list.history();
  }

  /**
   * Returns the public files by name. A writable source first renews a seal that is past half its
   * life.
   */
  Map<String, String> files() {
    if (isSource()
        && store.isWritable()
        && list()
            .seal()
            .filter(seal -> Instant.now().isBefore(seal.from().plus(seal.life().dividedBy(2))))
            .isEmpty()) {
      renew(life());
    }
    RevocationList list = list();
    return Map.of(FILE, list.toText(), SEEN_FILE, seenText(list.number()));
  }

  @Override
  public int count() {
    return list().history().steps().size();
  }

  @Override
  public Optional<Instant> validUntil() {
    return list().seal().map(Seal::until);
  }

  @Override
  public void renew(Duration life) {
    if (isSource()) {
      store.locked(() -> publish(list().history(), life));
    } else {
      history();
    }
  }

  @Override
  public void updateFrom(VerifyingKey newer) {
    String text = Objects.requireNonNull(newer.files().get(FILE));
    store.locked(
        () -> {
          RevocationList offered = RevocationList.parse(text, known());
          requireNotOlder(offered);
          return write(offered);
        });
  }

  IssuerFiles store() {
    return store;
  }

  /** Seals and stores a longer history. Call it with the store locked. */
  void publish(History history) {
    publish(history, life());
  }

  private RevocationList publish(History history, Duration life) {
    Factors key =
        store
            .read(
                IdemixSigningKey.KEY_FILE,
                IrmaXml.MAX_BYTES,
                text -> IrmaXml.parsePrivate(text, history.modulus()))
            .key();
    return write(RevocationList.sign(history, list().number() + 1, Instant.now(), life, key));
  }

  private RevocationList write(RevocationList list) {
    store.write(FILE, list.toText(), SafeFiles::replace);
    return list();
  }

  private Duration life() {
    return list().seal().map(Seal::life).orElse(PublicIssuer.REVOCATIONS_LIFE);
  }

  private boolean isSource() {
    return store.has(IdemixSigningKey.KEY_FILE);
  }

  /** What an update must continue. A copy that is damaged has nothing to lose by one. */
  private synchronized History known() {
    try {
      return list().history();
    } catch (BadInputException damaged) {
      return checked.history();
    }
  }

  private synchronized RevocationList list() {
    return store.read(FILE, MAX_BYTES, this::accept);
  }

  private RevocationList accept(String text) {
    if (!text.equals(checkedText)) {
      RevocationList read = RevocationList.parse(text, checked.history());
      requireNotOlder(read);
      if (read.number() > noted()) {
        note(read.number());
      }
      checked = read;
      checkedText = text;
    }
    return checked;
  }

  private synchronized void requireNotOlder(RevocationList list) {
    long seen = Math.max(checked.number(), noted());
    if (list.number() < seen) {
      throw new BadInputException(
          "It is list number %d, which is older than number %d that was here before. Get the latest revocations.json"
              .formatted(list.number(), seen));
    }
  }

  private long noted() {
    return store.has(SEEN_FILE)
        ? store.read(SEEN_FILE, MAX_BYTES, text -> Json.integer(Json.parse(text), "number"))
        : 0;
  }

  private void note(long number) {
    // In a folder that we cannot write, only this object remembers, and the seal's end bounds the
    // rest.
    if (store.isWritable()) {
      store.write(SEEN_FILE, seenText(number), SafeFiles::replace);
    }
  }

  private static String seenText(long number) {
    return Json.pretty(Json.object().put("format", SEEN_FORMAT).put("number", number));
  }
}
