package org.veilcard.card;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.credentials.BadInputException;

/** An operator's folder and its three files. */
class OperatorTest {
  @TempDir Path folder;

  @Test
  void eachFileHoldsOnlyWhatItsReaderNeeds() throws IOException {
    DeskKeys keys = Operator.create(folder);
    String gateKey = HexFormat.of().formatHex(keys.cardKeys().get(0));
    assertThat(folder.resolve("gate.json")).content().contains(gateKey).doesNotContain("desk_keys");
    assertThat(folder.resolve("published.json"))
        .content()
        .contains(Fingerprint.of(keys.cardKeys().get(2)))
        .doesNotContain(gateKey)
        .hasSizeLessThan(400);
    assertThat(HexFormat.of().formatHex(keys.cardKeys().get(2)))
        .startsWith("ff".repeat(16))
        .hasSize(512);
    assertThat(DeskKeys.read(folder).toJson()).isEqualTo(keys.toJson());
    assertThatThrownBy(() -> Operator.create(folder)).hasMessageContaining("already exists");
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Operator.rotateGateKey(folder);
      for (String secret : List.of("desk.json", "gate.json")) {
        assertThat(
                PosixFilePermissions.toString(
                    Files.getPosixFilePermissions(folder.resolve(secret))))
            .isEqualTo("rw-------");
      }
    }
  }

  @Test
  void rotationReplacesTheOlderGateKeyAndOnlyDesksKeepIt() throws IOException {
    List<byte[]> first = Operator.create(folder).cardKeys();
    List<byte[]> second = Operator.rotateGateKey(folder).cardKeys();
    assertThat(second.get(0)).isNotEqualTo(first.get(0));
    assertThat(second.get(1)).isEqualTo(first.get(1));
    String retired = HexFormat.of().formatHex(first.get(0));
    assertThat(folder.resolve("gate.json")).content().doesNotContain(retired);
    assertThat(folder.resolve("desk.json")).content().contains(retired);
    assertThat(GateKeys.read(folder).channelKeys())
        .extracting(ChannelKey::p2)
        .containsExactly(0, 1);

    Operator.rotateDeskKey(folder);
    assertThat(DeskKeys.read(folder).channelKeys()).hasSize(3 * 2);
    assertThat(PublishedKeys.read(folder).history(2))
        .hasSize(2)
        .endsWith(Fingerprint.of(first.get(2)));
    Files.delete(folder.resolve("gate.json"));
    Operator.repair(folder);
    assertThat(GateKeys.read(folder).generation()).isEqualTo(2);

    List<byte[]> current = DeskKeys.read(folder).cardKeys();
    Operator.retire(folder);
    assertThat(folder.resolve("desk.json")).content().doesNotContain(retired);
    assertThat(DeskKeys.read(folder).channelKeys()).hasSize(2);
    assertThat(DeskKeys.read(folder).cardKeys()).containsExactlyElementsOf(current);
  }

  @Test
  void readsFilesAsEditorsSaveThemAndNamesWhatIsWrong() throws IOException {
    String json = Operator.create(folder).gateKeys().toJson();
    Path file = folder.resolve("copy.json");
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      Files.writeString(file, "\uFEFF" + json.replace("\n", "\r\n"), charset);
      assertThat(GateKeys.read(file).toJson()).isEqualTo(json);
    }
    Map<String, String> faults =
        Map.of(
            json.substring(0, 80), "truncated",
            json.replace("\"format\" : 1", "\"format\" : 2"), "newer",
            json.replace("\"gate\"", "\"published\""), "not an operator's gate.json",
            json.replace("generation\" : 1", "generation\" : -1"), "gate_generation",
            json.replaceFirst("[0-9a-f]{32}", "abcd"), "32 hexadecimal digits",
            json.replaceFirst("\"[0-9a-f]{32}\",", ""), "lacks a key");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      Files.writeString(file, fault.getKey());
      assertThatThrownBy(() -> GateKeys.read(file))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("copy.json", fault.getValue());
    }
  }
}
