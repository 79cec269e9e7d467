package org.veilcard.ticketing.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.office.Rider;

/** Lists as they come out of spreadsheets. Rows are separated by semicolons here. */
class RiderListTest {
  @TempDir static Path folder;
  private static TestPilot world;

  @BeforeAll
  static void open() {
    world = new TestPilot(folder);
    Stream.of("0077", "88", "Ab-9", "1234567890123456789", "5.0")
        .map(Rider::of)
        .forEach(world.office.riders()::save);
  }

  @AfterAll
  static void close() throws Exception {
    world.close();
  }

  private static RiderList list(String rows) throws IOException {
    Path file = Files.writeString(folder.resolve("riders.csv"), rows.replace(';', '\n'));
    return world.closing(new RiderList(world.office, file, UTF_8, "march"));
  }

  private static List<ListEntry> entries(RiderList list) {
    try (Stream<ListEntry> entries = list.entries()) {
      return entries.toList();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rider,product,quantity;1,single,1;2,,2 | 3 | a quantity and no product",
        "rider,start;1,2027-04-01 | 2 | a start and no product",
        "rider,name;1,Jo;SUMME, | 3 | a total",
        "rider,name,product,quantity;1,Jo,single,1;Subtotal,1,single,1 | 3 | a total",
        "rider,name;1,Jo;2,Al;2,Total | 4 | a total",
        "rider,name;1,Jo;Yhteensä,2;2,Al | 3 | neither name nor product",
        "rider,name;1,Jo;Page 1 of 2, | 3 | cannot identify",
        "rider,name;1,Jo;,1 rider | 3 | rider is empty",
        "rider;1.23457E+11 | 2 | a spreadsheet has changed it",
        "rider;1E+11 | 2 | a spreadsheet has changed it",
        "rider;42.0 | 2 | a spreadsheet has changed it",
        "rider;\"1,234\" | 2 | a spreadsheet has changed it",
        "rider;3-Jan | 2 | a spreadsheet has changed it",
        "rider;9876543210987650000;9876543210987660000 | 2 | only 15 digits",
        "rider;77 | 2 | rider 77 looks like rider 0077",
        "rider;088 | 2 | rider 088 looks like rider 88",
        "rider;AB-9 | 2 | rider AB-9 looks like rider Ab-9",
        "rider;1234567890123450000 | 2 | looks like rider 1234567890123456789",
        "rider;006;7;6 | 4 | rider 6 looks like rider 006 on line 2",
        "rider,name;6,Jo;7,Al;6,Joe | 4 | another name on an earlier line",
        "rider,product;6,ten;7,ten;6,ten | 4 | already gets ten",
        "rider,product;7,season | 2 | no product \"season\"",
        "rider,product;7,city-month/student | 2 | category student",
        "rider,product,quantity;7,ten,5 | 2 | must be 1 to 4",
        "rider,product,start;7,ten,2027-04-01 | 2 | only a pass",
        "rider,category_until;7,1/2/2028 | 2 | could be 2028-02-01 or 2028-01-02",
      })
  void refusesARowWithItsLine(String rows, int line, String cause) {
    assertThatThrownBy(() -> list(rows)).hasMessageContainingAll("riders.csv, line " + line, cause);
  }

  @Test
  void takesOddNumbersThatAreRealAndJoinsTheRowsOfOneRider() throws IOException {
    List<ListEntry> entries =
        entries(
            list(
                "rider,name,product,start;0077,,ten,;5.0,,,;sum,Sum Yi,,;ada,Nan,,;1234567890123456788,,,;"
                    + "0077,Jo,city-month,2027-05-01;9876543210987650000,,,"));
    assertThat(entries)
        .map(entry -> entry.rider().id())
        .containsExactly("0077", "5.0", "sum", "ada", "1234567890123456788", "9876543210987650000");
    assertThat(entries.get(0).rider().name()).isEqualTo("Jo");
    assertThat(entries.get(0).purchases())
        .map(ListEntry.Purchase::validity)
        .containsExactly("", "2027-05-01 to 2027-05-31 (31 of 31 days)");
  }

  @Test
  void anEditOfAServedRowIsAppliedOrReported() throws IOException {
    String header = "rider,name,category,product,quantity;";
    RiderList first = list(header + "e1,Jo,student,single,2");
    first.serve(entries(first).get(0), world.desk(0), news -> {});
    world.office.riders().save(new Rider("e1", "Jo Doe", "student", Rider.FOR_GOOD));
    RiderList unchanged = list(header + "e1,Jo,student,single,2");
    assertThat(unchanged.edits()).as("a clerk's correction is no edit of the list").isEmpty();
    assertThat(unchanged.toServe()).isZero();

    assertThatThrownBy(() -> list(header + "e1,Jo,student,single,3"))
        .hasMessageContainingAll("line 2", "was sold single", "rides: 2");
    assertThatThrownBy(() -> list(header + "e1,Jo,student,ten,1"))
        .hasMessageContainingAll("line 2", "would pay for ten too");

    RiderList edited = list(header + "e1,Joe,,,");
    assertThat(edited.edits())
        .satisfiesExactly(
            edit -> assertThat(edit).contains("line 2", "name \"Jo Doe\" to \"Joe\""),
            edit -> assertThat(edit).contains("keeps the category"),
            edit -> assertThat(edit).contains("keeps single"));
    assertThat(world.office.riders().get("e1").name()).isEqualTo("Jo Doe");
    edited.applyEdits();
    assertThat(world.office.riders().get("e1"))
        .isEqualTo(new Rider("e1", "Joe", "student", Rider.FOR_GOOD));
    assertThat(list(header + "e1,Joe,,single,2").edits()).isEmpty();
    assertThat(list(header + "e1,Joe,,single,2;e1,,,ten,1").toServe()).isOne();
  }
}
