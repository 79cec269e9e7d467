package org.veilcard.ticketing.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.hosting.Listener;
import org.veilcard.hosting.Sqlite;
import org.veilcard.hosting.Tls;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.web.OfficeServer;

class SyncTest {
  @TempDir Path folder;

  private static long taps(Office office) {
    return office.gateWatch().over(Reports.Days.ALL).get(0).counts().taps();
  }

  @Test
  void sendsALongJournalInPartsAndAgainWithoutHarm() throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      FareGate gate = world.gate("a", "central");
      assertThat(SyncBenchmark.run(gate, 2500))
          .map(SyncBenchmark.Checkpoint::records)
          .containsExactly(1000L, 2000L, 2500L);
      gate.journal().resendAll();
      assertThat(gate.journal().backlog()).isPositive();
      gate.sync();
      assertThat(gate.journal().backlog()).isZero();
      assertThat(taps(world.office)).isEqualTo(2500);
    }
  }

  @Test
  void aGateThatIsRestoredFromACopyLosesNoNewRecord() throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      GateFolder original = world.gateFolder("a", "central");
      PilotFiles.copy(original.path(), folder.resolve("copy"));
      for (GateFolder each : List.of(original, new GateFolder(folder.resolve("copy")))) {
        try (FareGate gate = new FareGate(each, world.office.clock())) {
          gate.journal().append(TestPilot.START, Outcome.PASS, false, "");
          gate.sync();
        }
      }
      assertThat(taps(world.office)).isEqualTo(2);
    }
  }

  @Test
  void syncsOverTlsWithTheOfficeThatItTrustsAndNoOther() throws Exception {
    try (TestPilot world = new TestPilot(folder)) {
      Path pem = selfSigned();
      OfficeServer server =
          world.closing(
              new OfficeServer(
                  world.office, new Listener("127.0.0.1", 0, Optional.of(Tls.serving(pem, pem)))));
      String certificate = Tls.certificatesOnly(pem);
      assertThat(certificate).doesNotContain("PRIVATE");
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      Path stray =
          Files.writeString(
              folder.resolve("stray.pem"),
              pem("PRIVATE KEY", generator.generateKeyPair().getPrivate().getEncoded()));
      assertThatThrownBy(() -> Tls.serving(pem, stray)).hasMessageContaining("does not belong");
      GateFolder trusting =
          world.office.addGate(folder.resolve("a"), "a", "central", server.uri(), certificate);
      GateFolder wary = world.office.addGate(folder.resolve("b"), "b", "central", server.uri(), "");
      world.closing(new FareGate(trusting, world.office.clock())).sync();
      assertThatThrownBy(world.closing(new FareGate(wary, world.office.clock()))::sync)
          .hasCauseInstanceOf(SSLException.class)
          .hasMessageContaining("--trust");
      assertThat(world.office.gateWatch().over(Reports.Days.ALL))
          .filteredOn(gate -> gate.lastSync().isPresent())
          .map(gate -> gate.name())
          .containsExactly("a");
    }
  }

  @Test
  void refusesAnOfficeElsewhereWithoutTlsAndFilesFromANewerVersion() throws IOException {
    assertThatThrownBy(() -> OfficeLink.check(URI.create("http://office.example"), ""))
        .hasMessageContaining("https://");
    Files.writeString(folder.resolve("gate.json"), "{\"format\": 2}");
    assertThatThrownBy(new GateFolder(folder)::identity).hasMessageContaining("newer Veilcard");
    Path journal = folder.resolve("journal.db");
    Jdbi.create(Sqlite.open(journal))
        .useHandle(handle -> handle.execute("PRAGMA user_version = 3"));
    assertThatThrownBy(() -> new Journal(journal)).hasMessageContaining("newer Veilcard");
  }

  /** A key and its certificate for 127.0.0.1, in one file. */
  private Path selfSigned() throws Exception {
    Path store = folder.resolve("store.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-groupname",
                "secp256r1",
                "-alias",
                "office",
                "-dname",
                "CN=office",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store.toString(),
                "-storepass",
                "unused")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(process.waitFor()).isZero();
    char[] password = "unused".toCharArray();
    KeyStore keys = KeyStore.getInstance(store.toFile(), password);
    return Files.writeString(
        folder.resolve("office.pem"),
        pem("PRIVATE KEY", keys.getKey("office", password).getEncoded())
            + pem("CERTIFICATE", keys.getCertificate("office").getEncoded()));
  }

  private static String pem(String type, byte[] der) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(type, Base64.getMimeEncoder().encodeToString(der), type);
  }
}
