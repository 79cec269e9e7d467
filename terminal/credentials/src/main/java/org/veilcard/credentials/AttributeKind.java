package org.veilcard.credentials;

import java.util.Locale;

/** What an attribute holds, and so the Java class of its values. */
public enum AttributeKind {
  /** A {@link String} of up to 128 bytes of UTF-8. */
  TEXT,
  /** A {@link Long} from 0 to 2^63 - 1. */
  INT,
  /** A {@link java.time.LocalDate} in the years 1 to 9999. */
  DATE,
  /** A {@link Boolean}. */
  BOOL;

  /** Returns the kind named {@code text}, {@code int}, {@code date} or {@code bool}. */
  public static AttributeKind parse(String name) {
    return Choices.parse("attribute kind", name, values());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
