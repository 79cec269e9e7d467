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
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the stand-in for gp is a shell script")
class JavaCardFlashTest {
  private static final String KEY = "00112233445566778899AABBCCDDEEFF";

  /** Records each call, keeps the card's registry in two files, and prints as gp does. */
  private static final String GP =
      """
      #!/bin/sh
      cd "${0%/*}"
      [ "$1 $2" = '--reader Desk Reader 0' ] || exit 9
      shift 2
      echo "$*" >>calls
      if [ "$GP_KEY" != 00112233445566778899AABBCCDDEEFF ]; then
        echo 'Failed to open secure channel: Card cryptogram invalid!' >&2; exit 1
      fi
      case $1 in
        --list) echo 'ISD: A000000151000000 (OP_READY)'
          [ -s applet ] && echo 'APP: F05645494C4341524401 (SELECTABLE)'
          [ -s package ] && echo 'PKG: F05645494C43415244 (LOADED)' ;;
        --delete) [ -s applet ] && exit 1; : >package ;;
        --uninstall) : >package; : >applet ;;
        --install) [ -s package ] && exit 1; echo 1 >package
          [ -n "$GP_FULL" ] && { echo 'Error: INSTALL [for install] failed: 0x6A84'; exit 1; }
          echo 1 >applet ;;
      esac
      exit 0
      """;

  @TempDir Path folder;
  private Shell shell;
  private SimulatedCard applet;
  private boolean locked;

  @BeforeEach
  void layOutTools() throws IOException {
    assertThat(Files.writeString(folder.resolve("gp"), GP).toFile().setExecutable(true)).isTrue();
    writeCap("veilcard.cap", CapFile.PACKAGE_AID);
    forgetCalls();
    shell = new Shell(folder).set("PATH", folder.toString()).set("GP_KEY", KEY);
  }

  @Test
  void installsChecksAndPersonalisesThenWipesOnlyWhenTold() throws IOException {
    assertThat(flash("--pool 40").succeeded().out())
        .containsPattern("Self-test +passed")
        .contains("open");
    assertThat(forgetCalls())
        .containsExactly("--list", "--install ~/veilcard.cap --params C90200A0");

    flash("").failed(1, "--replace");
    locked = true;
    flash("").failed(1, "may hold credentials");
    assertThat(forgetCalls()).containsExactly("--list");

    flash("--delete").succeeded();
    assertThat(forgetCalls()).containsExactly("--list", "--uninstall ~/veilcard.cap");
  }

  @Test
  void picksUpAHalfFinishedInstall() throws IOException {
    shell.set("GP_FULL", "1");
    flash("").failed(3, "0x6A84");
    assertThat(forgetCalls()).hasSize(2);

    shell.unset("GP_FULL");
    flash("--blank").succeeded();
    assertThat(forgetCalls())
        .containsExactly("--list", "--delete " + CapFile.PACKAGE_AID, "--install ~/veilcard.cap");

    assertThat(flash("").succeeded().out()).contains("open");
    assertThat(forgetCalls()).isEmpty();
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
        .contains("--uninstall", "--install")
        .doesNotContain(KEY);
    flash("--gp ~absent").failed(2, "gp.jar");
    shell.set("VEILCARD_PIN", "1");
    flash("--replace").failed(2, "4 to 8 digits");
    writeCap("veilcard.cap", "A00000052721010203");
    flash("--delete").failed(2, "not Veilcard's CAP");

    assertThat(forgetCalls()).isEmpty();
  }

  private Shell.Outcome flash(String options) {
    StandInCard card = this::answer;
    return shell
        .using(new FlashCommand(new OneReader(card)))
        .run("flash --reader desk --cap ~veilcard.cap " + options);
  }

  private byte[] answer(byte[] command) throws IOException {
    if (locked || folder.resolve("applet").toFile().length() == 0) {
      return new byte[] {0x6A, (byte) 0x82};
    }
    if (applet == null) {
      applet = SimulatedCard.blank(Platform.JAVA_CARD);
    }
    return applet.transmit(command).response();
  }

  private List<String> forgetCalls() throws IOException {
    Path log = folder.resolve("calls");
    String calls = Files.exists(log) ? Files.readString(log) : "";
    Files.deleteIfExists(log);
    return calls.replace(folder.toString(), "~").lines().toList();
  }

  private void writeCap(String name, String aid) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      zip.putNextEntry(new ZipEntry("org/veilcard/applet/javacard/Header.cap"));
      zip.write(HexFormat.of().parseHex("010013DECAFFED010204000109" + aid));
    }
  }
}
