package org.veilcard.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;

/** The public face of the simulator, and its card files. */
class SimulatedCardTest {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final String SELECT = "00A404000AF05645494C434152440100";
  private static final String PERSONALISE = "801000001031323334FFFFFFFF3132333435363738";
  private static final String WRONG_PIN = "002000010839393939FFFFFFFF";

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void nameFile() {
    file = folder.resolve("my card.vc");
  }

  @ParameterizedTest
  @EnumSource
  void theFileIsUpToDateAtEveryReplyAndAtACut(Platform platform) throws IOException {
    Path copy = folder.resolve("copy");
    try (SimulatedCard card = SimulatedCard.create(file, platform)) {
      send(card, SELECT);
      assertThat(send(card, PERSONALISE)).isEqualTo("9000");
      Files.copy(file, copy);
      card.cutPowerAfter(1);
      assertThatThrownBy(() -> send(card, WRONG_PIN)).hasMessageContaining("lost power");
    }
    assertThat(tryWrongPin(copy)).isEqualTo("63C2");
    assertThat(tryWrongPin(file)).isEqualTo("63C1");
  }

  @ParameterizedTest
  @EnumSource
  void aBlankCardGivesModelledTimesUntilItIsClosed(Platform platform) throws IOException {
    SimulatedCard card = SimulatedCard.blank(platform);
    assertThat(card.transmit(HEX.parseHex(SELECT)).timing().basis())
        .isEqualTo(Timing.Basis.MODELLED);
    card.close();
    assertThatThrownBy(() -> send(card, SELECT)).hasMessageContaining("closed");
  }

  @Test
  void theFileKeepsHowTheCardWasMade() throws IOException {
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD).with(Quirk.T0).withPoolPages(40);
    SimulatedCard.create(file, spec).close();
    try (SimulatedCard card = SimulatedCard.open(file)) {
      assertThat(card.spec()).isEqualTo(spec);
    }
  }

  @Test
  void aQuirkThatWouldHaveNoEffectIsRefused() {
    assertThatThrownBy(() -> CardSpec.of(Platform.MULTOS).with(Quirk.RAM_755))
        .hasMessage("Only a Java Card can have the quirk ram-755.");
  }

  @Test
  void aCardThatCannotBeInstalledLeavesNoFile() {
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD).withPoolPages(1000);
    assertThatThrownBy(() -> SimulatedCard.create(file, spec)).hasMessageContaining("smaller pool");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anExistingFileIsNeverOverwritten() throws IOException {
    Files.writeString(file, "my notes");
    assertThatThrownBy(() -> SimulatedCard.create(file, Platform.JAVA_CARD))
        .hasMessageStartingWith(file + " already exists");
    assertRefused("is not a card file");
    assertThat(file).hasContent("my notes");
  }

  @Test
  void aMissingFileOrFolderIsNamed() {
    assertRefused("does not exist");
    assertThatThrownBy(() -> SimulatedCard.create(file.resolve("inside"), Platform.JAVA_CARD))
        .hasMessageContaining("its folder does not exist");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void damageIsNamedAndLeavesTheFileFreeAndUntouched() throws IOException {
    SimulatedCard.create(file, Platform.JAVA_CARD).close();
    assertDamage(bytes -> Arrays.copyOf(bytes, 1000), "is damaged: it is truncated");
    assertDamage(bytes -> new byte[0], "is damaged: it is empty");
    assertDamage(bytes -> raised(bytes, 5000), "is damaged: its checksum is wrong");
    assertDamage(bytes -> raised(bytes, 9), "has format 3");
    SimulatedCard.open(file).close();
  }

  @Test
  void onlyTheOwnerCanReadTheFileAndALinkToItStaysALink() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"), "not POSIX");
    SimulatedCard.create(file, Platform.JAVA_CARD).close();
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    try (SimulatedCard card = SimulatedCard.open(link)) {
      assertRefused("is in use");
      send(card, SELECT);
      send(card, PERSONALISE);
    }
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void theLockHoldsAgainstOtherProcessesAcrossSavesAndFailedOpens() throws Exception {
    try (SimulatedCard card = SimulatedCard.create(file, Platform.JAVA_CARD)) {
      send(card, SELECT);
      send(card, PERSONALISE);
      assertRefused("is in use");
      Process other =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  Opener.class.getName(),
                  file.toString())
              .start();
      assertThat(other.getErrorStream().readAllBytes()).asString().contains("is in use");
      assertThat(other.waitFor()).isNotZero();
    }
    SimulatedCard.open(file).close();
  }

  @Test
  void aReplyWhoseWritesCannotBeSavedIsWithheld() throws IOException {
    try (SimulatedCard card = SimulatedCard.create(file, Platform.JAVA_CARD)) {
      send(card, SELECT);
      Files.createDirectories(
          folder.resolve("." + file.getFileName() + ".new").resolve("in the way"));
      assertThatThrownBy(() -> send(card, PERSONALISE)).hasMessageContaining("cannot be saved");
      card.reset();
      assertThatThrownBy(() -> send(card, SELECT)).hasMessageContaining("cannot be saved");
    }
  }

  /** The other process. */
  static final class Opener {
    public static void main(String[] arguments) throws IOException {
      SimulatedCard.open(Path.of(arguments[0])).close();
    }
  }

  private void assertDamage(UnaryOperator<byte[]> damage, String message) throws IOException {
    byte[] sound = Files.readAllBytes(file);
    byte[] damaged = damage.apply(sound.clone());
    Files.write(file, damaged);
    assertRefused(message);
    assertThat(file).hasBinaryContent(damaged);
    Files.write(file, sound);
  }

  private void assertRefused(String message) {
    assertThatThrownBy(() -> SimulatedCard.open(file))
        .isInstanceOf(CardFileException.class)
        .hasMessageStartingWith(file + " " + message);
  }

  private static byte[] raised(byte[] bytes, int index) {
    bytes[index]++;
    return bytes;
  }

  private static String tryWrongPin(Path file) throws IOException {
    try (SimulatedCard card = SimulatedCard.open(file)) {
      send(card, SELECT);
      return send(card, WRONG_PIN);
    }
  }

  private static String send(Transport card, String command) throws IOException {
    return HEX.formatHex(card.transmit(HEX.parseHex(command)).response());
  }
}
