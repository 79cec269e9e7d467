package org.veilcard.card;

import java.util.HexFormat;
import org.veilcard.credentials.spi.Octets;

/** The form in which cards report their keys. */
final class Fingerprint {
  private Fingerprint() {}

  static String of(byte[] key) {
    return HexFormat.of().formatHex(Octets.sha256(key));
  }
}
