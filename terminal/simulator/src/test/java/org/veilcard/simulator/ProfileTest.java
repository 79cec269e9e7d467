package org.veilcard.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.footprint.Footprint;
import org.veilcard.simulator.internal.javacard.ProfileTable;

class ProfileTest {
  private static final String PIN = "1234";
  private static final int MOST_FRAMES = 16;
  private static final Path SOURCES =
      Path.of(System.getProperty("veilcard.root"), "card-javacard/src/main");

  /**
   * The simulator loads classes as they are needed, so this is what makes it run the real build.
   */
  @ParameterizedTest
  @EnumSource(Profile.class)
  void noClassOfAProfileNamesOneOutsideItsRoots(Profile profile) throws IOException {
    List<String> row = ProfileTable.row("/org/veilcard/applet/profiles.txt", profile);
    List<String> roots = row.subList(3, row.size());
    List<Path> inside = new ArrayList<>();
    List<String> outside = new ArrayList<>();
    try (Stream<Path> files = Files.walk(SOURCES)) {
      for (Path file : files.filter(f -> f.toString().matches(".*applet.\\w+\\.java")).toList()) {
        String name = file.getFileName().toString().replace(".java", "");
        if (name.equals(row.get(1))
            || roots.contains(SOURCES.relativize(file).getName(0).toString())) {
          inside.add(file);
        } else {
          outside.add(name);
        }
      }
    }

    assertThat(inside).isNotEmpty();
    for (Path file : inside) {
      String code = Files.readString(file).replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*", "");
      assertThat(code.split("\\W+")).as("%s", file).doesNotContainAnyElementsOf(outside);
    }
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void theAppletPassesTheSelfTestOfJustItsSchemes(Profile profile) throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(Platform.JAVA_CARD, profile)) {
      assertThat(Card.connect(card).selfTest().value().schemes())
          .containsExactlyInAnyOrderElementsOf(profile.schemes(Platform.JAVA_CARD));
    }
  }

  @ParameterizedTest
  @EnumSource(Profile.class)
  void theStackStaysShallow(Profile profile) throws IOException {
    assertThat(Footprint.of(Platform.JAVA_CARD, profile).deepestStack())
        .startsWith("BaseApplet.process")
        .hasSizeBetween(8, MOST_FRAMES);
  }

  @Test
  void whatAProfileLacksIsRefusedByNameAndByTheCardItself() throws IOException {
    Issuer issuer = Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("pass", "zone:int"));
    Issuer club =
        Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("club", "level:int").revocable());
    Issuer rides = Issuer.demo(Scheme.UPROVE_P256, CredentialType.parse("rides", "zone:int"));
    try (SimulatedCard simulated = SimulatedCard.blank(Platform.JAVA_CARD, Profile.IDEMIX)) {
      Card card = Card.connect(simulated);
      card.personalise(PIN, "12345678");
      card.verifyPin(PIN);
      card.issue(issuer, Map.of("zone", 2));

      assertThatThrownBy(() -> card.issue(rides, Map.of("zone", 2)))
          .isInstanceOf(CardRefusedException.class)
          .hasMessageContaining("cannot run uprove-p256");
      assertThatThrownBy(() -> card.issue(club.offer(Map.of("level", 2))))
          .hasMessageContaining("built without revocation");
      assertThatThrownBy(() -> card.show(issuer.request().where("zone >= 1")))
          .hasMessageContaining("built without inequalities");
      assertThat(card.list().value()).hasSize(1);
      assertThat(card.session().exchange(Instruction.COMMIT.with(0)).status())
          .isEqualTo(StatusWord.UNSUPPORTED);
      assertThat(card.session().exchange(Instruction.SHOW.with(1)).status())
          .isEqualTo(StatusWord.UNSUPPORTED);
    }
  }

  @Test
  void aCardFileKeepsItsProfile(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("card");
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD).withProfile(Profile.PILOT_IDEMIX);
    SimulatedCard.create(file, spec).close();

    try (SimulatedCard card = SimulatedCard.open(file)) {
      assertThat(card.spec()).isEqualTo(spec);
      assertThat(Card.connect(card).selfTest().value().schemes()).doesNotContain(Scheme.BBS);
    }
  }

  @Test
  void aProfileThatDoesNotExistIsRefusedByName() {
    assertThatThrownBy(() -> Profile.labelled("tiny")).hasMessageContainingAll("tiny", "pilot");
    assertThatThrownBy(() -> SimulatedCard.blank(Platform.MULTOS, Profile.PILOT_IDEMIX))
        .hasMessageContaining("no profile pilot-idemix");
  }
}
