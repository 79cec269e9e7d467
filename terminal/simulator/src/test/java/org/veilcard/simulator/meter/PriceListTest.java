package org.veilcard.simulator.meter;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PriceListTest {
  private static final Map<String, TermPrice> PRICES =
      Map.of("apdu", new TermPrice(0.0001, false), "rsa", new TermPrice(1021.16, true));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "term,ms,basis\napdu,0.0001,fitted\nrsa,1021.16,guess",
        "\uFEFFMy chip,,\r\n,,\r\nBasis, Term ,MS\r\nFitted,apdu,1E-04\r\nguess,rsa,\"1,021.16\"\r\n,,",
        "sep=;\nterm;ms;basis;note\napdu;0,0001;measured;a, b\nrsa;1.021,16;guess\n",
      })
  void readsListsAsSpreadsheetsSaveThem(String text) throws IOException {
    assertThat(load(text.getBytes(UTF_8))).isEqualTo(new Chip("mine", PRICES));
  }

  @Test
  void readsUnicodeText() throws IOException {
    String text = "\uFEFFterm\tms\tbasis\r\napdu\t0.0001\tfitted\r\nrsa\t1021.16\tguess\r\n";
    assertThat(load(text.getBytes(UTF_16LE)).prices()).isEqualTo(PRICES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rsa;;guess|line 3: the price of 'rsa'",
        "rsa;-1;guess|line 3: the price of 'rsa'",
        "rsa;NaN;guess|line 3: the price of 'rsa'",
        "rsa;1,021;guess|line 3: the price of 'rsa'",
        "rsa;1;gues|line 3: the basis of 'rsa'",
        "apdu;1;guess|line 3: each row needs a term of its own",
      })
  void namesTheBadRow(String row, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> load(("term;ms;basis\napdu;5;fitted\n" + row).getBytes(UTF_8)))
        .withMessageContaining(message);
  }

  @Test
  void namesTheBuiltInChips() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Chip.load("sle87"))
        .withMessageContaining("sle78, j3r180");
  }

  private Chip load(byte[] content) throws IOException {
    return Chip.load(Files.write(folder.resolve("mine.csv"), content).toString());
  }
}
