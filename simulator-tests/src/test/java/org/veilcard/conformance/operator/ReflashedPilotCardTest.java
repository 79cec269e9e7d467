package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.conformance.fixture.ReleasedApplet;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;

/**
 * A rider whose card runs the applet of version 0.1.0 comes to the desk of that version's pilot.
 */
class ReflashedPilotCardTest {
  private static final Path ARCHIVE =
      Path.of(
          System.getProperty("veilcard.root"),
          "terminal/ticketing/src/test/resources/release-0.1.0-pilot.zip");
  private static final Instant NOON = Instant.parse("2027-03-10T11:00:00Z");

  /** Magic, version, length, platform, protection, pool size, and a count of no quirks. */
  private static final int BYTES_BEFORE_SECTIONS = 8 + 2 + 4 + 1 + 1 + 2 + 1;

  @TempDir Path folder;

  @Test
  @Tag("exhaustive")
  void theDeskCountsItsRidesAndDeliversThemAgainWithThePass() throws IOException {
    Map<String, byte[]> memory;
    try (FileSystem zip = FileSystems.newFileSystem(ARCHIVE)) {
      unpack(zip.getPath("pilot"), folder.resolve("pilot"));
      memory = sections(zip.getPath("cards/ben.card"));
    }
    Pilot pilot = Pilot.open(folder.resolve("pilot"));
    try (Database database = Database.sqlite(pilot.databaseFile())) {
      Office office = new Office(pilot, database, () -> NOON);
      Desk before = new Desk(office, (rider, number, isNew) -> released(memory), OptionalInt.of(0));
      assertThatThrownBy(() -> before.topUp("ben", news -> {})).hasMessageContaining("reflash it");
      assertThatThrownBy(() -> before.empty("anna", news -> {}))
          .hasMessageContaining("not the card of anna");
      assertThat(before.empty("ben", news -> {}).done().get(0)).contains("10 rides");

      CardSpec reflashed = CardSpec.of(Platform.JAVA_CARD).withProfile(Profile.PILOT_IDEMIX);
      Desk after =
          new Desk(
              office, (rider, number, isNew) -> SimulatedCard.blank(reflashed), OptionalInt.of(0));
      assertThat(after.enrol("ben", news -> {}).holds())
          .containsExactly(
              "A pass for all zones, valid until 2027-03-14.",
              "10 rides for all zones, valid until 2028-12-31.");
    }
  }

  private static SimulatedCard released(Map<String, byte[]> memory) throws IOException {
    SimulatedCard card = ReleasedApplet.blank();
    card.machine().load(memory);
    return card;
  }

  /** Opening the file as a card would migrate it to today's applet, as no physical card can be. */
  private static Map<String, byte[]> sections(Path cardFile) throws IOException {
    try (DataInputStream in = new DataInputStream(Files.newInputStream(cardFile))) {
      in.skipNBytes(BYTES_BEFORE_SECTIONS);
      Map<String, byte[]> sections = new HashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        sections.put(in.readUTF(), in.readNBytes(in.readInt()));
      }
      return sections;
    }
  }

  private static void unpack(Path from, Path to) throws IOException {
    Files.copy(from, to);
    if (Files.isDirectory(from)) {
      for (Path entry : PilotFiles.list(from)) {
        unpack(entry, to.resolve(entry.getFileName().toString()));
      }
    }
  }
}
