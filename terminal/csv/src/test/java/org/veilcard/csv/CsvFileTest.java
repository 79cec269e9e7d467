package org.veilcard.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
  private static final Currency EUR = Currency.getInstance("EUR");

  private static List<CsvRow> read(byte[] bytes) {
    return read(bytes, UTF_8);
  }

  private static List<CsvRow> read(byte[] bytes, Charset encoding) {
    return CsvFile.of("riders.csv", () -> new ByteArrayInputStream(bytes), encoding)
        .rows("rider", "full_name");
  }

  private static List<CsvRow> read(String text) {
    return read(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rider,full_name\n7,Zoë\n",
        "\ufeffrider,full_name\r\n7,Zoë",
        "rider,full_name\r7,Zoë\r",
        "```csv\nrider,full_name\n-----\n7,Zoë\n```\n",
        "sep=;\nRider;Full name\n7;Zoë\n;\n",
        "Our riders, March\n\nfull-name\tRIDER\t\n\t\t\n Zoë\u00a0\t7\t\n",
        "\"rider\", \"full_name\"\n\n \"7\" ,\"Zoe\u0308\"\n\"rider\", \"full_name\"\n"
      })
  void readsEveryWayOfSavingAlike(String text) {
    assertThat(read(text))
        .map(row -> row.text("rider") + " " + row.text("full_name"))
        .containsExactly("7 Zoë");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void believesAByteOrderMarkAboveAll(String encoding) {
    byte[] file = "\ufeffrider,full_name\n7,Zoë €\n".getBytes(Charset.forName(encoding));
    assertThat(read(file, Charset.forName("windows-1251")).get(0).text("full_name"))
        .isEqualTo("Zoë €");
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252,Zoë €",
    "windows-1251,Зоя",
    "Shift_JIS,山田",
    "UTF-16LE,Zoe",
    "UTF-16BE,Zoë"
  })
  void readsAnotherEncodingOnlyWhenToldTo(String encoding, String name) {
    Charset charset = Charset.forName(encoding);
    byte[] file = ("rider,full_name\n7," + name + "\n").getBytes(charset);
    assertThatThrownBy(() -> read(file))
        .hasMessageStartingWith("riders.csv is not UTF-8")
        .hasMessageContaining("--encoding");
    assertThat(read(file, charset).get(0).text("full_name")).isEqualTo(name);
  }

  @Test
  void findsAByteOfAnotherEncodingFarDownTheFile() {
    String text = "rider,full_name\n" + "7,Jo\n".repeat(30_000) + "8,Zoë\n";
    assertThatThrownBy(() -> read(text.getBytes(ISO_8859_1))).hasMessageContaining("is not UTF-8");
  }

  @Test
  void passesOverCommentsAndStillCountsTheirLines() {
    CsvFile file =
        CsvFile.of(
            "list", "# a \"title\nterm,ms\n# one, two, three\n#\n\"# saved, again\",\napdu,5\n");
    assertThat(file.withComments().rows("term")).map(CsvRow::place).containsExactly("list, line 6");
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
    assertThatThrownBy(() -> read("PK\u0003\u0004\u0014\0")).hasMessageContaining("CSV UTF-8");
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
        "€1,234.50|1234.5",
        "1.234,50|1234.5",
        "2.7500|2.75",
        ".5|0.5",
        "-1|-1",
        "2.750|2.75",
        "1 234,50 €|1234.5",
        "1'234.50|1234.5",
        "EUR 2.50|2.5",
        "2.50eur|2.5",
        "-€1|-1",
        "２．５０|2.5"
      })
  void readsAmounts(String text, BigDecimal amount) {
    assertThat(Amounts.parse(text, EUR, true)).isEqualByComparingTo(amount);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2€50",
        "2 50",
        "2'50",
        "2e50",
        "2e2",
        "2²",
        "2½",
        "2.5.0",
        "2..50",
        "2,50,00",
        "1 2 3",
        "2-50",
        "2/50",
        "2:50",
        "€2.50€",
        "$2.50",
        "50¢",
        "50c",
        "2k",
        "2.50 USD",
        "2.50 3.00",
        "(2.50)",
        "2.50-",
        "--2",
        "2%",
        "€",
        ".",
        "2.",
        "2.5O",
        "0x10",
        "NaN",
        "1,23,456",
        "12 34.50",
        "1E+99"
      })
  void refusesAnAmountThatIsNotPlainlyOneNumber(String text) {
    assertThatThrownBy(() -> Amounts.parse(text, EUR, true))
        .hasMessageStartingWith("is not an amount");
  }

  @ParameterizedTest
  @CsvSource({"$2,USD", "$2,CAD", "2 zł,PLN", "£2,GBP", "¥2,JPY", "2 kr,SEK", "R$ 2,BRL"})
  void takesTheSignOfItsOwnCurrency(String text, String currency) {
    assertThat(Amounts.parse(text, Currency.getInstance(currency), false))
        .isEqualByComparingTo("2");
  }

  @Test
  void refusesWhatCouldMeanTwoThings() {
    assertThatThrownBy(() -> Spellings.date("03/04/2027"))
        .hasMessageContaining("2027-04-03 or 2027-03-04");
    assertThatThrownBy(() -> Spellings.date("2027-02-30")).hasMessageContaining("not a date");
    assertThatThrownBy(() -> Amounts.parse("1,500", EUR, true)).hasMessageContaining("thousand");
    assertThatThrownBy(() -> Amounts.parse("1.500", EUR, false)).hasMessageContaining("thousand");
  }

  @Test
  void writesNoFormulaAndReadsBackWhatItWrote() {
    List<String> names = List.of("=1+1", "@a", "-x", "+31", "'=kept", "a;=b", "plain, \"quoted\"");
    byte[] file =
        Spreadsheet.of(
            List.of("rider", "full_name"), names.stream().map(name -> List.of(-1, name)).toList());
    assertThat(new String(file, UTF_8))
        .contains("-1,'=1+1", "-1,'@a", "-1,'-x", "-1,'+31", "a;'=b");
    assertThat(read(file)).map(row -> row.text("full_name")).isEqualTo(names);
  }
}
