package org.veilcard.ticketing.office;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.setup.Pilot;

/** The tariff in force, as one instance and a second with a copy of the folder see it. */
class TariffsTest {
  private static final String NOTE = "tariff-in-force.json";

  @TempDir Path folder;
  private TestPilot world;
  private Database database;
  private Path home;
  private Path copy;

  @BeforeEach
  void open() {
    world = new TestPilot(folder);
    home = world.pilot.folder();
    copy = folder.resolve("copy");
    PilotFiles.copy(home, copy);
    database = world.closing(Database.at(world.pilot.databaseFile().toString()));
  }

  @AfterEach
  void close() throws Exception {
    world.close();
  }

  private Office start(Path pilot) {
    return new Office(Pilot.open(pilot), database, world.office.clock());
  }

  private static void edit(Path pilot, String file, String from, String to) throws IOException {
    String text = Files.readString(pilot.resolve(file));
    assertThat(text).contains(from);
    Files.writeString(pilot.resolve(file), text.replace(from, to));
  }

  private static String single(Office office) {
    return office.tariff().product("single").price().amount().toString();
  }

  @Test
  void aBadEditLeavesTheLastGoodTariffInForceEvenAtTheFirstStart() throws IOException {
    edit(home, Tariff.PRODUCTS, "2.50", "2 75");
    assertThat(single(start(home))).isEqualTo("2.50");
    assertThat(start(home).tariffs().load().errors())
        .singleElement()
        .asString()
        .contains("products.csv, line 2");
    edit(home, Tariff.PRODUCTS, "2 75", "2.75");
    assertThat(single(world.office)).isEqualTo("2.75");
    Files.writeString(home.resolve(Tariff.TRANSFERS), "");
    assertThat(world.office.tariff().transfers()).hasSize(1);
    Files.delete(home.resolve(Tariff.STATIONS));
    assertThat(single(start(home))).isEqualTo("2.75");
    assertThat(world.office.tariffs().revert().obstacles()).isEmpty();
    assertThat(home.resolve(Tariff.STATIONS)).content(UTF_8).contains("Ring Road");
  }

  @Test
  void aPriceWithoutItsDecimalPointNeedsConfirming() throws IOException {
    edit(home, Tariff.PRODUCTS, "2.50", "250");
    assertThat(single(world.office)).isEqualTo("2.50");
    assertThat(world.office.tariffs().load().objections())
        .singleElement()
        .asString()
        .contains("from 2.50 EUR to 250.00 EUR");
    edit(home, Tariff.PRODUCTS, "250", "2.75");
    assertThat(single(world.office)).isEqualTo("2.75");
    assertThat(database.column(String.class, "SELECT detail FROM trail"))
        .anyMatch(detail -> detail.contains("from 2.50 EUR to 2.75 EUR"));
  }

  @Test
  void anEditInOneFolderReachesTheOtherAndSoDoesItsUndoing() throws IOException {
    Office second = start(copy);
    edit(home, Tariff.PRODUCTS, "2.50", "2.75");
    assertThat(single(world.office)).isEqualTo("2.75");
    assertThat(single(second)).isEqualTo("2.75");
    edit(copy, Tariff.PRODUCTS, "2.75", "2.50");
    assertThat(single(second)).isEqualTo("2.50");
    assertThat(single(world.office)).isEqualTo("2.50");
  }

  @Test
  void anEditOfAnOutdatedCopyUndoesNothingUnseen() throws IOException {
    edit(home, Tariff.PRODUCTS, "2.50", "2.75");
    assertThat(single(world.office)).isEqualTo("2.75");
    edit(copy, Tariff.PRODUCTS, "21.00", "22.00");
    Office second = start(copy);
    assertThat(single(second)).isEqualTo("2.75");
    assertThat(copy.resolve(Tariff.PRODUCTS)).content(UTF_8).contains("22.00");
    second.tariffs().accept(second.tariffs().load().objections());
    assertThat(single(world.office)).isEqualTo("2.50");
  }

  @Test
  void aTrialRunsOnTheEditAndPutsNothingInForce() throws IOException {
    edit(home, Tariff.PRODUCTS, "2.50", "2.75");
    byte[] note = Files.readAllBytes(home.resolve(NOTE));
    Database scratch = world.closing(Database.at(copy.resolve("office.db").toString()));
    assertThat(single(new Office(world.pilot.forTrial(), scratch, world.office.clock())))
        .isEqualTo("2.75");
    assertThat(home.resolve(NOTE)).hasBinaryContent(note);
  }

  @Test
  void aGatesStationCannotGoUntilTheGateHas() throws IOException {
    world.office.gates().add("m1", world.office.tariff().station("market"));
    edit(home, Tariff.STATIONS, "market,", "markt,");
    Tariffs tariffs = world.office.tariffs();
    assertThat(tariffs.accept(tariffs.load().obstacles()).errors())
        .singleElement()
        .asString()
        .contains("\"market\", where the gate m1");
    assertThat(world.office.briefing("market").passAreas()).hasSize(2);
    world.office.gates().revoke("m1");
    assertThat(world.office.tariff().findStation("markt")).isPresent();
  }

  @Test
  void anEditThatTakesFromRidersWaitsForTheOperator() throws IOException {
    world.office.riders().save(new Rider("7", "", "student", Rider.FOR_GOOD));
    world.recordSale("7", "city-month");
    Tariffs tariffs = world.office.tariffs();
    String[][] edits = {
      {Tariff.STATIONS, "Market,city", "Market,outer", "no longer be valid at market"},
      {Tariff.STATIONS, "Market,city", "Market,cty", "\"cty\", which no product names"},
      {Tariff.PRODUCTS, "\ncity-month,", "\ntown-month,", "seems to have become \"town-month\""},
      {Tariff.PRODUCTS, ",student,", ",students,", "riders have the category \"student\""},
    };
    for (String[] edit : edits) {
      tariffs.revert();
      edit(home, edit[0], edit[1], edit[2]);
      assertThat(tariffs.load().objections()).anyMatch(objection -> objection.contains(edit[3]));
      assertThat(tariffs.load().inForce().orElseThrow().number()).isEqualTo(1);
    }
    assertThat(tariffs.accept(tariffs.load().objections()).obstacles()).isEmpty();
    assertThat(world.office.tariff().categories()).containsExactly("students");
    assertThat(world.office.trail().between(world.office.today(), world.office.today()))
        .map(Trail.Entry::detail)
        .anyMatch(detail -> detail.startsWith("version 2, although"));
  }

  @Test
  void anEarlierReleasesFolderInAnotherEncodingNeedsItNamedOnceAndHasNoTransfers()
      throws IOException {
    Charset western = Charset.forName("windows-1252");
    Files.delete(home.resolve(NOTE));
    Files.delete(home.resolve(Tariff.TRANSFERS));
    Files.writeString(home.resolve(Tariff.STATIONS), "station,name,zones\nc,Café,city\n", western);
    Office upgraded = start(home);
    assertThatThrownBy(upgraded::tariff)
        .hasMessageContainingAll("stations.csv", "not UTF-8", "--encoding", "pilot check");
    new Office(Pilot.open(home, western), database, world.office.clock()).tariffs().load();
    assertThat(upgraded.tariffs().load().obstacles()).isEmpty();
    assertThat(upgraded.tariff().station("c").name()).isEqualTo("Café");
    assertThat(upgraded.tariff().transfers()).isEmpty();
  }
}
