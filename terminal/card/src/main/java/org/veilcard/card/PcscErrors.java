package org.veilcard.card;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.veilcard.card.ReaderException.Reason;

/** Turns PC/SC's error codes, which the JDK reveals only in messages, into advice. */
final class PcscErrors {
  /** pcsc-lite reports a socket that it may not open as a missing service. */
  private static final Path SOCKET = Path.of("/run/pcscd/pcscd.comm");

  /** Stands for a code where the reader returned less than a status word. */
  static final String NO_STATUS = "NO_STATUS_WORD";

  private PcscErrors() {}

  /** Explains a failure to list readers or to connect to a card. */
  static ReaderException explain(Exception failure) {
    String code = code(failure);
    if (isAny(code, "NO_SERVICE") && Files.exists(SOCKET) && !Files.isWritable(SOCKET)) {
      return new ReaderException(
          Reason.NO_PERMISSION,
          "This user may not reach the PC/SC service. Get write access to " + SOCKET + ".",
          failure);
    }
    if (isAny(code, "NO_SERVICE", "SERVICE_STOPPED", "INVALID_HANDLE", "COMM_ERROR")) {
      return new ReaderException(
          Reason.NO_SERVICE,
          "The PC/SC service is not running. Start it (on Linux: systemctl start pcscd; on"
              + " Windows it starts when a reader is plugged in).",
          failure);
    }
    if (isAny(code, "SECURITY_VIOLATION", "8010006A", "NO_ACCESS", "80100027")) {
      return new ReaderException(
          Reason.NO_PERMISSION,
          "PC/SC denies this user access to readers. Use a local session, or have polkit allow"
              + " org.debian.pcsc-lite.access_pcsc and access_card.",
          failure);
    }
    if (isAny(code, "NO_READERS", "8010002E", "UNKNOWN_READER", "READER_UNAVAILABLE")) {
      return noReader();
    }
    if (isAny(code, "NO_SMARTCARD", "REMOVED_CARD")) {
      return new ReaderException(
          Reason.NO_CARD, "There is no card in the reader. Insert or present one.", failure);
    }
    if (isContention(failure)) {
      return inUse(failure);
    }
    if (failure instanceof UnsupportedOperationException
        || failure.getCause() instanceof UnsupportedOperationException) {
      return new ReaderException(
          Reason.NO_SERVICE,
          "PC/SC is not installed. Install it (on Debian: apt install pcscd libpcsclite1).",
          failure);
    }
    return new ReaderException(
        Reason.FAILED,
        "The card does not answer (" + code + "). Check that it lies the right way round.",
        failure);
  }

  /** Explains a failure in the middle of a session. */
  static ReaderException explainLoss(Exception failure) {
    ReaderException general = explain(failure);
    if (general.reason() == Reason.NO_CARD
        || failure instanceof IllegalStateException
        || isAny(code(failure), "NOT_TRANSACTED", "RESET_CARD", NO_STATUS)) {
      return removed(failure);
    }
    return general;
  }

  /**
   * Whether another program, or another thread of this one, has the card or has just reset it. A
   * reset that crosses our connecting shows only as a card without a protocol.
   */
  static boolean isContention(Exception failure) {
    return isAny(
        code(failure), "SHARING_VIOLATION", "RESET_CARD", "PROTO_MISMATCH", "EXCLUSIVE ACCESS");
  }

  static ReaderException inUse(Exception failure) {
    return new ReaderException(
        Reason.IN_USE,
        "Another program holds the card. Close it (often gpg's scdaemon) and try again.",
        failure);
  }

  static ReaderException removed(Exception failure) {
    return new ReaderException(
        Reason.CARD_REMOVED,
        "The card was pulled away or reset before it answered. Present it again and repeat.",
        failure);
  }

  static ReaderException longApduLost(Exception failure) {
    return new ReaderException(
        Reason.FAILED,
        "The reader lost a long APDU, though the card is still there. Repeat with short ones: a"
            + " program that keeps running now does so itself, and a command takes --short-apdus.",
        failure);
  }

  static ReaderException noReader() {
    return new ReaderException(
        Reason.NO_READER,
        "No card reader is connected. Plug one in (on Linux it needs the libccid driver).",
        null);
  }

  private static String code(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return String.valueOf(root.getMessage());
  }

  private static boolean isAny(String code, String... names) {
    for (String name : names) {
      if (code.toUpperCase(Locale.ROOT).contains(name)) {
        return true;
      }
    }
    return false;
  }
}
