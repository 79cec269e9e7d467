package org.veilcard.cli.pilot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.cli.Shell;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotFiles;

/** The commands in the order in which an operator meets them. */
class PilotCommandTest {
  private static final String FEED =
      Path.of(System.getProperty("veilcard.root"), "terminal/ticketing/sample-feed").toString();

  @TempDir Path folder;

  /** Holds a port without listening on it, as a back office that is down. */
  @AutoClose private final Socket deafOffice = new Socket();

  private String at(String name) {
    return folder.resolve(name).toString();
  }

  @Test
  void anOperatorSetsUpEnrolsAndOpensAGateOffline() throws IOException {
    Shell shell = new Shell(folder);
    String pilot = at("pilot");
    shell.run("pilot init", pilot, "--gtfs", at("missing.zip")).failed(2, "does not exist");
    Shell.Outcome init = shell.ok("pilot init --demo-keys", pilot, "--gtfs", FEED);
    assertThat(init.out()).contains("6 stations in 2 zones");
    assertThat(init.err()).contains("anyone can forge");
    shell.run("pilot init --demo-keys", pilot, "--gtfs", FEED).failed(2, "already exists");

    shell
        .set("VEILCARD_PASSWORD", "short")
        .run("pilot staff add", pilot, "ada")
        .failed(2, "at least 12");
    shell.set("VEILCARD_PASSWORD", "long enough by far").ok("pilot staff add", pilot, "ada");
    shell.run("pilot staff list", pilot, "--database", at("typo.db")).failed(2, "no database");

    String riders =
        Files.writeString(folder.resolve("riders.csv"), "rider,product\n7,single\n").toString();
    for (int served : List.of(1, 0)) {
      JsonNode result =
          shell.ok("pilot enrol --json", pilot, riders, "--cards", at("cards")).json();
      assertThat(result.get("served").asInt()).isEqualTo(served);
    }
    CsvRow letter =
        CsvFile.of(Path.of(pilot, "letters.csv"), UTF_8).rows("pin", "holder_code").get(0);
    shell
        .set("VEILCARD_PIN", letter.text("pin"))
        .set("VEILCARD_HOLDER_CODE", letter.text("holder_code"));
    String card = at("cards/7.card");
    shell
        .run("pilot claim --cut-after 1", "--card", card, "--out", at("codes.json"))
        .failed(3, "power");
    JsonNode codes =
        shell.ok("pilot claim --json", "--card", card, "--out", at("codes.json")).json();
    assertThat(Files.readString(folder.resolve("codes.json")))
        .contains(codes.get("loss_code").asText());

    String gate = at("gate");
    deafOffice.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    shell.ok(
        "pilot gates add",
        pilot,
        "g",
        "--station",
        "central",
        "--out",
        gate,
        "--office",
        "http://127.0.0.1:" + deafOffice.getLocalPort());
    assertThat(shell.run("pilot gate --cut-after 1", gate, "--card", card).out())
        .contains("tap again");
    Shell.Outcome tap = shell.ok("pilot gate --json", gate, "--card", card);
    assertThat(tap.json().get("open").asBoolean()).isTrue();
    assertThat(tap.err()).contains("works offline");
    shell.run("pilot gate", gate, "--card", card).failed(1, "passed back");

    shell.ok("pilot rotate", pilot, "gate");
    shell.run("pilot retire", pilot).failed(2, "--yes");
    shell.ok("pilot retire --yes", pilot);
    shell.ok("pilot publish", pilot, at("published"));
    assertThat(PilotFiles.list(folder.resolve("published"))).hasSize(3);
    shell
        .run("pilot rotate --old-until 2017-12-31", pilot, "issuer")
        .failed(2, "paid tickets of 1 rider");
    shell.run("pilot rotate --scheme uprove-p256", pilot, "issuer").failed(2, "cannot carry");
    shell.run("pilot serve --host 0.0.0.0", pilot).failed(2, "--behind-tls-proxy");
    shell.run("pilot move", pilot).failed(2, "VEILCARD_DATABASE_URL");

    shell.ok("pilot backup", pilot, at("backup"));
    String restored = at("restored");
    assertThat(shell.ok("pilot restore", at("backup"), restored).out())
        .contains("Suspended accounts: ada. Suspended gates: g.");
    shell.run("pilot restore --staff eve", restored).failed(2, "Those that wait: ada");
    assertThat(shell.ok("pilot restore --staff ada --gates g", restored).out())
        .doesNotContain("Suspended");
    assertThat(shell.ok("pilot gates list", restored).out()).contains("g at central: never synced");
    assertThat(shell.ok("pilot riders export", restored, "7").json().get("sales")).hasSize(1);
    shell.run("pilot riders erase", restored, "7").failed(2, "--yes");
    shell.ok("pilot riders erase --yes", restored, "7");
    shell.run("pilot simulate --riders 0", pilot).failed(2, "1 to 5000 riders");
  }
}
