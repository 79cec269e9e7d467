package org.veilcard.cli.flash;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.cli.Shell;
import org.veilcard.cli.StandInCard;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.footprint.AppletFit;
import org.veilcard.simulator.javacard.AppletCards;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the stand-in for gp is a shell script")
class JavaCardFlashTest {
  private static final String KEY = "00112233445566778899AABBCCDDEEFF";

  private static final String PACKAGE = AppletPackage.VEILCARD.aid;
  private static final String DELETE_ALL = "--delete PKG01 --delete PKG00 --delete PKG";
  private static final String LOAD = "--load ~/veilcard.cap";
  private static final String CREATE_EMPTY = "--create PKG00 --applet PKG00 --package PKG";
  private static final String CREATE = "--create PKG01 --applet PKG01 --package PKG";
  private static final int CODE_BYTES = 30_000;

  /**
   * Records each call, keeps the card's registry as a file for each identifier, and prints as gp
   * does. Like a J3R180, it goes mute if the real applet is installed before the empty one.
   */
  private static final String GP =
      """
      #!/bin/sh
      cd "${0%/*}"
      [ "$1" = --version ] && { echo "${GP_BANNER:-# GlobalPlatformPro v25.10.20}"; exit; }
      [ "$1 $2" = '--reader Desk Reader 0' ] || exit 9
      shift 2
      echo "$*" >>calls
      [ -n "$GP_REFUSAL" ] && { echo "Failed to open secure channel: $GP_REFUSAL" >&2; exit 1; }
      if [ "$GP_KEY" != 00112233445566778899AABBCCDDEEFF ]; then
        echo 'Failed to open secure channel: Card cryptogram invalid!' >&2; exit 1
      fi
      package=${GP_PACKAGE:-F05645494C43415244}
      case $1 in
        --list) echo 'ISD: A000000151000000 (OP_READY)'
          for aid in ${package}00 ${package}01; do [ -s $aid ] && echo "APP: $aid (SELECTABLE)"; done
          [ -s $package ] && echo "PKG: $package (LOADED)" ;;
        --delete) while [ -n "$2" ]; do
            [ -s "$2" ] && [ ! -s "${2}00" ] && [ ! -s "${2}01" ] || exit 1
            : >"$2"; shift 2
          done ;;
        --load) [ -s $package ] && exit 1; echo 1 >$package ;;
        --create) [ "$2" = F05645494C4341524401 ] && [ ! -s ${package}00 ] && GP_FAULT=SCARD_E_NOT_TRANSACTED
          [ "$2" = ${package}01 ] && [ -n "$GP_FAULT" ] && { echo "Error: $GP_FAULT"; exit 1; }
          echo "${8:-C90200FC}" >"$2" ;;
      esac
      exit 0
      """;

  @TempDir Path folder;
  private Shell shell;
  private SimulatedCard applet;
  private boolean locked;
  private int freeStorage = 164_176;
  private int resets;

  @BeforeEach
  void layOutTools() throws IOException {
    assertThat(Files.writeString(folder.resolve("gp"), GP).toFile().setExecutable(true)).isTrue();
    writeCap("veilcard.cap", PACKAGE);
    forgetCalls();
    shell = new Shell(folder).set("PATH", folder.toString()).set("GP_KEY", KEY);
  }

  @Test
  void installsChecksAndPersonalisesThenWipesOnlyWhenTold() throws IOException {
    assertThat(flash("--pool 40").succeeded().out())
        .containsPattern("Self-test +passed")
        .contains("open");
    assertThat(forgetCalls())
        .containsExactly("--list", LOAD, CREATE_EMPTY, CREATE + " --params C90200A0");

    flash("").failed(1, "--replace");
    locked = true;
    flash("").failed(1, "may hold credentials");
    assertThat(forgetCalls()).containsExactly("--list");

    flash("--delete").succeeded();
    assertThat(forgetCalls()).containsExactly("--list", DELETE_ALL);
  }

  @Test
  void picksUpAHalfFinishedInstall() throws IOException {
    shell.set("GP_FAULT", "INSTALL [for install and make selectable] failed: 0x6A84");
    flash("").failed(3, "too little memory");
    forgetCalls();

    shell.unset("GP_FAULT");
    flash("--blank").succeeded();
    assertThat(forgetCalls())
        .containsExactly(
            "--list",
            "--delete PKG00 --delete PKG",
            LOAD,
            CREATE_EMPTY,
            CREATE + " --params C90200FC");

    flash("--blank --pool 20").succeeded();
    assertThat(forgetCalls())
        .startsWith("--list", DELETE_ALL)
        .endsWith(CREATE + " --params C9020050");
  }

  @Test
  void sizesThePoolFromWhatIsLeftAndRefusesBeforeLoading() throws IOException {
    freeStorage = 40_000;
    flash("--profile idemix").failed(1, "the card has 40,000 bytes free");
    freeStorage = 80_000;
    flash("--profile idemix --pool 63").failed(1, "Give --pool");
    assertThat(forgetCalls()).containsExactly("--list", "--list");

    int pool = flash("--profile idemix --blank --json").json().get("pool_bytes").asInt();
    AppletFit applet = new AppletFit(Profile.labelled("idemix"));
    assertThat(freeStorage - CODE_BYTES)
        .as("the largest pool that fits")
        .isBetween(
            (int) applet.bytesWith(pool / 1024), (int) applet.bytesWith(pool / 1024 + 1) - 1);
  }

  @Test
  void aCardThatKeepsItsFreeMemoryToItselfGetsTheUsualPool() throws IOException {
    freeStorage = 0;
    assertThat(flash("--blank").succeeded().err()).contains("does not tell its free memory");
    assertThat(forgetCalls()).endsWith(CREATE);
  }

  @Test
  void resetsAMuteCardAndSaysWhatToTry() {
    shell.set("GP_FAULT", "INSTALL [for install and make selectable] failed: 0x6F00");
    assertThat(flash("").failed(3, "CAP_REMAINDER").err()).doesNotContain("was reset");
    int withoutReset = resets;

    resets = 0;
    shell.set("GP_FAULT", "SCardTransmit got response 0x80100016 (SCARD_E_NOT_TRANSACTED)");
    assertThat(flash("").failed(3, "CAP_REMAINDER").err()).contains("was reset, and answers again");
    assertThat(resets).isGreaterThan(withoutReset);
  }

  @Test
  void refusesAGpThatWouldTryTheTestKey() throws IOException {
    for (String old : List.of("v20.04.14-0-geaee04c", "18.09.14-0-gb439b52", "v0.3.9")) {
      shell.set("GP_BANNER", "GlobalPlatformPro " + old);
      flash("").failed(2, "is too old");
    }
    shell.set("GP_BANNER", "Usage: gp");
    flash("").failed(2, "does not say which");
    assertThat(forgetCalls()).isEmpty();

    shell.set("GP_BANNER", "# GlobalPlatformPro v20.06.19");
    flash("--delete").succeeded();
  }

  @Test
  void callsAFailureAWrongKeyOnlyWhenItIsOne() {
    shell.set("GP_REFUSAL", "INITIALIZE UPDATE failed, card LOCKED?: 0x6982");
    assertThat(flash("").failed(3, "no wrong key").err()).contains("LOCKED");
    shell.set("GP_REFUSAL", "EXTERNAL AUTHENTICATE failed: 0x6300");
    flash("").failed(3, "did not accept the GlobalPlatform key");
  }

  @Test
  void theCalibrationAppletComesAndGoesWithoutPins() throws IOException {
    String aid = AppletPackage.CALIBRATION.aid;
    shell.set("GP_PACKAGE", aid).unset("VEILCARD_PIN");
    writeCap("veilcard.cap", aid);
    flash("--profile calibration").succeeded();
    flash("--profile calibration --delete").succeeded();
    assertThat(forgetCalls())
        .map(call -> call.replace(aid, "PKG"))
        .containsExactly("--list", LOAD, CREATE, "--list", "--delete PKG01 --delete PKG");
  }

  @Test
  void neverGuessesOrRetriesAKey() throws IOException {
    flash("--test-key").failed(2, "exactly one way");
    shell.set("GP_KEY", " ");
    flash("").failed(2, "exactly one way");
    shell.set("GP_KEY_ENC", KEY);
    flash("").failed(2, "exactly one way");
    assertThat(forgetCalls()).isEmpty();

    shell.unset("GP_KEY_ENC");
    flash("--test-key --replace").failed(3, "tried once");
    assertThat(forgetCalls()).containsExactly("--list");
  }

  @Test
  void aDryRunAndABadInputCallNothing() throws IOException {
    assertThat(flash("--dry-run --replace").succeeded().out())
        .contains("--delete", "--load", "--create")
        .doesNotContain(KEY);
    flash("--gp ~absent").failed(2, "gp.jar");
    shell.set("VEILCARD_PIN", "1");
    flash("--replace").failed(2, "4 to 8 digits");
    writeCap("veilcard.cap", "A00000052721010203");
    flash("--replace").failed(2, "not Veilcard's CAP");
    flash("--profile tiny").failed(2, "Unknown profile");

    assertThat(forgetCalls()).isEmpty();
  }

  private Shell.Outcome flash(String options) {
    StandInCard card =
        new StandInCard() {
          @Override
          public byte[] answer(byte[] command) throws IOException {
            return cardsAnswer(command);
          }

          @Override
          public void close() {
            resets++;
          }
        };
    return shell
        .using(new FlashCommand(new OneReader(card)))
        .run("flash --reader desk --cap ~veilcard.cap " + options);
  }

  private byte[] cardsAnswer(byte[] command) throws IOException {
    if (HexFormat.of().formatHex(command).equals("80caff2100") && freeStorage > 0) {
      int free = freeStorage - (isOnCard(PACKAGE) ? CODE_BYTES : 0);
      return HexFormat.of().parseHex("FF2110810200018204%08X8304000009B69000".formatted(free));
    }
    if (!isOnCard(PACKAGE + "01")) {
      applet = null;
    } else if (applet == null) {
      String parameters = Files.readString(folder.resolve(PACKAGE + "01")).strip();
      CardSpec spec = CardSpec.of(Platform.JAVA_CARD).withProfile(Profile.IDEMIX);
      applet = AppletCards.unclaimed(spec.withPoolPages(Integer.parseInt(parameters, 4, 8, 16)));
    }
    if (locked || applet == null) {
      return new byte[] {0x6A, (byte) 0x82};
    }
    return applet.transmit(command).response();
  }

  private boolean isOnCard(String aid) {
    return folder.resolve(aid).toFile().length() > 0;
  }

  private List<String> forgetCalls() throws IOException {
    Path log = folder.resolve("calls");
    String calls = Files.exists(log) ? Files.readString(log) : "";
    Files.deleteIfExists(log);
    return calls.replace(folder.toString(), "~").replace(PACKAGE, "PKG").lines().toList();
  }

  private void writeCap(String name, String aid) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      zip.putNextEntry(new ZipEntry("org/veilcard/applet/javacard/Header.cap"));
      zip.write(
          HexFormat.of()
              .parseHex("010013DECAFFED0102040001%02X%s".formatted(aid.length() / 2, aid)));
      zip.putNextEntry(new ZipEntry("org/veilcard/applet/javacard/Method.cap"));
      zip.write(new byte[CODE_BYTES]);
    }
  }
}
