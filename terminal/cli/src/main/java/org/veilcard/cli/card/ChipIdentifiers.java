package org.veilcard.cli.card;

import java.io.IOException;
import java.util.HexFormat;
import org.veilcard.card.CardInfo;
import org.veilcard.card.ReaderTransport;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Text;

/**
 * Looks for the serial numbers by which a chip gives itself away, whatever our application does.
 */
public final class ChipIdentifiers {
  /** PC/SC part 3 makes up such an answer to reset for a contactless card. */
  private static final String CONTACTLESS_ATR = "3B8.8001.*";

  private static final String GET_UID = "FFCA000000";
  private static final String SELECT_CARD_MANAGER = "00A4040000";
  private static final String GET_CPLC = "80CA9F7F00";

  private ChipIdentifiers() {}

  /** Adds the UID and CPLC to a report. This ends the session with the application. */
  public static void probe(Connection connection, CardInfo info, Report report) throws IOException {
    if (connection.source() instanceof ReaderTransport reader && !reader.simulated()) {
      probe(connection, reader.atr(), info.platform().equals("MULTOS"), report);
    } else {
      report.add("uid", "simulated", "UID", "none: a simulated card has no radio");
      report.add("cplc", "simulated", "CPLC", "none: a simulated card has no card manager");
    }
  }

  static void probe(Transport card, byte[] atr, boolean multos, Report report) throws IOException {
    String uid = Text.hex(atr).matches(CONTACTLESS_ATR) ? send(card, GET_UID) : "";
    if (!uid.matches(".{8,}9000")) {
      report.add("uid", "unknown", "UID", "unknown: check again on a contactless reader");
    } else if (uid.matches("08.{6}9000")) {
      // ISO 14443-3 marks a type A identifier that is drawn at each power-up with a first byte 08.
      report.add("uid", "random", "UID", "random");
    } else {
      report.add(
          "uid",
          "fixed",
          "UID",
          "FIXED: any reader can track this card. Order cards with a random UID");
    }
    if (multos) {
      report.add(
          "cplc",
          "unknown",
          "CPLC",
          "not checked: MULTOS has its own chip number; ask the card's issuer");
      return;
    }
    send(card, SELECT_CARD_MANAGER);
    // Under T=0, 61xx and 6Cxx both say that the data is there to be fetched.
    if (send(card, GET_CPLC).matches(".+9000|.*6[1C]..")) {
      report.add(
          "cplc",
          "readable",
          "CPLC",
          "READABLE: any reader can get the chip's serial number this way");
    } else {
      report.add("cplc", "hidden", "CPLC", "not readable on this interface");
    }
  }

  private static String send(Transport card, String command) throws IOException {
    return Text.hex(card.transmit(HexFormat.of().parseHex(command)).response());
  }
}
