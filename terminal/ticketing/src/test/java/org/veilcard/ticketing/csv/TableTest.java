package org.veilcard.ticketing.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static List<Row> read(byte[] bytes) throws IOException {
    return Table.read("riders.csv", new ByteArrayInputStream(bytes), "rider", "full_name").rows();
  }

  private static List<Row> read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rider,full_name\n7,Zoë\n",
        "\ufeffrider,full_name\r\n7,Zoë",
        "rider,full_name\r7,Zoë\r",
        "sep=;\nRider;Full name\n7;Zoë\n;\n",
        "Our riders, March\n\nfull-name\tRIDER\t\n\t\t\n Zoë\u00a0\t7\t\n",
        "\"rider\", \"full_name\"\n\n \"7\" ,\"Zoe\u0308\"\n\"rider\", \"full_name\"\n"
      })
  void readsEveryWayOfSavingAlike(String text) throws IOException {
    assertThat(read(text))
        .map(row -> row.text("rider") + " " + row.text("full_name"))
        .containsExactly("7 Zoë");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
  void readsOtherEncodings(String encoding) throws IOException {
    assertThat(read("rider,full_name\n7,Zoë €\n".getBytes(encoding)).get(0).text("full_name"))
        .isEqualTo("Zoë €");
  }

  @Test
  void namesTheFileTheLineAndTheCause() {
    assertThatThrownBy(() -> read("rider,full_name\n\n1,\"two\nlines\"\n2,Doe, Jo\n"))
        .hasMessageStartingWith("riders.csv, line 5: more values than the header has columns");
    assertThatThrownBy(() -> read("rider,full_name\n1,a\n2,\"open\n3,c\n"))
        .hasMessageStartingWith("riders.csv, line 3: a quoted value is not closed");
    assertThatThrownBy(() -> read("1,a\n"))
        .hasMessageContaining("header row with the columns rider, full_name");
    assertThatThrownBy(() -> read("rider,full_name,Rider\n"))
        .hasMessageContaining("the column rider twice");
    assertThatThrownBy(() -> read("PK\u0003\u0004")).hasMessageContaining("Save it as CSV");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-03-31",
        "20270331",
        "2027/3/31",
        "31/03/2027",
        "3/31/27",
        "31.3.2027",
        "31-Mar-27",
        "March 31, 2027",
        "2027-03-31 00:00:00",
        "46477"
      })
  void readsDatesAsSpreadsheetsSpellThem(String text) {
    assertThat(Spellings.date(text)).isEqualTo("2027-03-31");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2.5|2.5",
        "2.50E+00|2.5",
        "2,50|2.5",
        "€ 2,50|2.5",
        "$1,234.50|1234.5",
        "1.234,50|1234.5",
        "2.7500|2.75",
        ".5|0.5",
        "-1|-1",
        "2.750|2.75"
      })
  void readsAmounts(String text, BigDecimal amount) {
    assertThat(Spellings.amount(text, true)).isEqualByComparingTo(amount);
  }

  @Test
  void refusesWhatCouldMeanTwoThings() {
    assertThatThrownBy(() -> Spellings.date("03/04/2027"))
        .hasMessageContaining("2027-04-03 or 2027-03-04");
    assertThatThrownBy(() -> Spellings.date("2027-02-30")).hasMessageContaining("not a date");
    assertThatThrownBy(() -> Spellings.amount("1,500", true)).hasMessageContaining("thousand");
    assertThatThrownBy(() -> Spellings.amount("1.500", false)).hasMessageContaining("thousand");
  }

  @Test
  void writesNoFormulaAndReadsBackWhatItWrote() throws IOException {
    List<String> names = List.of("=1+1", "@a", "-x", "+31", "'=kept", "a;=b", "plain, \"quoted\"");
    byte[] file =
        Spreadsheet.of(
            List.of("rider", "full_name"), names.stream().map(name -> List.of(-1, name)).toList());
    assertThat(new String(file, UTF_8))
        .contains("-1,'=1+1", "-1,'@a", "-1,'-x", "-1,'+31", "a;'=b");
    assertThat(read(file)).map(row -> row.text("full_name")).isEqualTo(names);
  }
}
