package org.veilcard.cli.card;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.cli.StandInCard;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Keyboard;

class ChipIdentifiersTest {
  @ParameterizedTest
  @CsvSource({
    "3B80800101, 08A1B2C39000, 6A88, random, not readable",
    "3B80800101, 04A1B2C3D4E5F69000, 9F7F2A47909000, FIXED, READABLE",
    "3B80800101, 08A1B2C3D4E5F69000, 6982, FIXED, not readable",
    "3BD518FF81, 08A1B2C39000, 6C2D, unknown, READABLE",
  })
  void reportsWhatGivesAChipAway(
      String atr, String uid, String cplc, String uidWords, String cplcWords) throws IOException {
    HexFormat hex = HexFormat.of();
    StandInCard chip =
        command -> hex.parseHex(command[0] == (byte) 0xFF ? uid : command[0] == 0 ? "9000" : cplc);
    Report report = new Report();
    StringWriter out = new StringWriter();

    ChipIdentifiers.probe(chip, hex.parseHex(atr), false, report);

    report.print(new Io(new PrintWriter(out), new PrintWriter(out), Map.of(), Keyboard.system()));
    assertThat(out.toString())
        .containsPattern("UID +" + uidWords)
        .containsPattern("CPLC +" + cplcWords);
  }
}
