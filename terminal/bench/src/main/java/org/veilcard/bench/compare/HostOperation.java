package org.veilcard.bench.compare;

import java.util.Locale;

/** What is timed for each mechanism. */
public enum HostOperation {
  /** The issuer makes its keys. */
  KEYGEN,
  /** The issuer's side of an issuance, without the holder's. */
  ISSUE,
  /** The holder checks its stored credential. */
  CHECK,
  PRESENT,
  VERIFY;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
