package org.veilcard.cli.flash;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.smartcardio.CommandAPDU;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.cli.Shell;
import org.veilcard.cli.StandInCard;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

class MultosFlashTest {
  private static final String LOAD = "--alu ~app.alu --alc ~app.alr ";
  private static final HexFormat HEX = HexFormat.of();

  @TempDir Path folder;
  private final Random random = new Random(1);
  private final Loader loader = new Loader();
  private byte[] alu;
  private byte[] alc;
  private byte[] adc;

  @BeforeEach
  void makeUnitAndCertificates() throws Exception {
    byte[] code = randomBytes(11_463);
    alu =
        unit(
            List.of(
                code, randomBytes(510), randomBytes(18), new byte[0], new byte[0], new byte[0]));
    alc = certificate('C', 310);
    ByteBuffer.wrap(alc)
        .put(161, (byte) 20)
        .put(162, MessageDigest.getInstance("SHA-1").digest(code));
    adc = certificate('D', 273);
    Files.write(folder.resolve("app.alu"), alu);
    Files.write(folder.resolve("app.adc"), adc);
    Files.write(
        folder.resolve("app.alr"),
        ByteBuffer.allocate(378).put("ALCR".getBytes(US_ASCII)).put(46, alc).array());
  }

  @AfterEach
  void removeCard() throws IOException {
    loader.delete();
  }

  @Test
  void loadsPersonalisesReplacesAndDeletes() {
    assertThat(flash(LOAD).succeeded().out()).contains("MULTOS", "open");
    assertThat(loader.unit()).isEqualTo(alu);
    assertThat(loader.received(0x12))
        .hasSize(157)
        .startsWith(Arrays.copyOfRange(alc, 26, 152))
        .containsSequence(
            alc[15], alc[16], (byte) 0, (byte) 0, alc[152], alc[153], alc[154], alc[155], alc[159])
        .endsWith(Arrays.copyOfRange(alc, 159, 182));

    flash(LOAD).failed(1, "--replace");
    assertThat(flash(LOAD + "--replace --adc ~app.adc --blank").succeeded().out())
        .contains("blank");
    flash("--delete --adc ~app.adc").succeeded();
    assertThat(loader.application).isNull();
  }

  @Test
  void stopsAtTheFirstRefusal() {
    loader.refusedInstruction = 0x24;

    flash(LOAD).failed(3, "CODE part (9D05)");

    assertThat(loader.refusals).isOne();
    assertThat(loader.received(0x16)).isEmpty();
  }

  @Test
  void badFilesAndDryRunsNeverReachTheLoader() throws IOException {
    assertThat(flash(LOAD + "--dry-run").succeeded().out()).contains("CODE part (45 APDUs)");
    flash("--alu ~app.alu --alc ~app.adc").failed(2, "not a MULTOS load certificate");
    flash(LOAD + "--replace").failed(2, "--adc");
    adc[121]++;
    Files.write(folder.resolve("app.adc"), adc);
    flash("--delete --adc ~app.adc").failed(2, "is for the application F1");
    alu[100]++;
    Files.write(folder.resolve("app.alu"), alu);
    flash(LOAD).failed(2, "other code");
    Files.write(folder.resolve("app.alu"), Arrays.copyOf(alu, 5000));
    flash(LOAD).failed(2, "cut short");

    assertThat(loader.data).isEmpty();
  }

  private Shell.Outcome flash(String options) {
    return new Shell(folder)
        .using(new FlashCommand(new OneReader(loader)))
        .run("flash --reader desk " + options);
  }

  private byte[] certificate(char kind, int length) {
    return ByteBuffer.wrap(randomBytes(length))
        .putShort(0, (short) length)
        .put(2, (byte) kind)
        .put(120, HEX.parseHex("0A" + AppletPackage.VEILCARD.aid + "01"))
        .array();
  }

  private byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static byte[] unit(List<byte[]> parts) {
    ByteBuffer unit = ByteBuffer.allocate(1 << 16).putLong(0);
    parts.forEach(part -> unit.putShort((short) part.length).put(part));
    return Arrays.copyOf(unit.array(), unit.position());
  }

  /**
   * MULTOS as a loader sees it. A whole load certificate brings the simulated application to life.
   */
  private final class Loader implements StandInCard {
    final Map<Integer, ByteArrayOutputStream> data = new HashMap<>();
    SimulatedCard application;
    int refusedInstruction;
    int refusals;

    @Override
    public byte[] answer(byte[] command) throws IOException {
      CommandAPDU apdu = new CommandAPDU(command);
      if (apdu.getCLA() != 0xBE) {
        return application == null
            ? HEX.parseHex("6A82")
            : application.transmit(command).response();
      }
      int instruction = apdu.getINS();
      if (instruction == refusedInstruction) {
        refusals++;
        return HEX.parseHex("9D05");
      }
      if (instruction == 0x12) {
        assertThat(application).isNull();
        data.clear();
      }
      boolean isPart = instruction >= 0x20;
      assertThat(apdu.getP1() << 8 | apdu.getP2())
          .isEqualTo(isPart ? received(instruction).length : 0);
      data.computeIfAbsent(instruction, i -> new ByteArrayOutputStream())
          .writeBytes(apdu.getData());
      assertThat(data).containsKey(0x12);
      if (instruction == 0x16 && Arrays.equals(received(0x16), alc)) {
        application = SimulatedCard.blank(Platform.MULTOS);
      } else if (instruction == 0x18 && Arrays.equals(received(0x18), adc)) {
        delete();
      }
      return HEX.parseHex("9000");
    }

    byte[] received(int instruction) {
      return data.getOrDefault(instruction, new ByteArrayOutputStream()).toByteArray();
    }

    byte[] unit() {
      return MultosFlashTest.unit(
          List.of(0x24, 0x26, 0x20, 0x22, 0x28, 0x2A).stream().map(this::received).toList());
    }

    void delete() throws IOException {
      if (application != null) {
        application.close();
        application = null;
      }
    }
  }
}
