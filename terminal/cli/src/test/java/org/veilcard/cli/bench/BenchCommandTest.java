package org.veilcard.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.Workload;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.cli.Shell;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.Meter;

class BenchCommandTest {
  @TempDir Path folder;

  private Shell shell() {
    return new Shell(folder);
  }

  @ParameterizedTest
  @CsvSource({"j3r180, contact", "sle78, contact"})
  void everyTotalIsItsCountsTimesTheirPrices(String chipName, String link) {
    Chip chip = Chip.load(chipName);
    JsonNode rows =
        shell()
            .ok(
                "bench --scheme idemix-1024 --attributes 2 --json",
                "--chip",
                chipName,
                "--link",
                link)
            .json();

    assertThat(rows)
        .extracting(
            row -> row.get("operation").asText() + row.get("attributes") + row.get("disclosed"))
        .containsExactly("issue20", "show20", "show21", "show22");
    for (JsonNode row : rows) {
      JsonNode counts = row.get("counts");
      double priced =
          chip.terms().stream().mapToDouble(t -> counts.get(t).asLong() * chip.price(t).ms()).sum();
      double total = row.get("total_ms").asDouble();
      double profiled = row.get("profile_ms").valueStream().mapToDouble(JsonNode::asDouble).sum();
      assertThat(row.get("basis").asText()).isEqualTo("modelled");
      assertThat(priced).isCloseTo(total, within(0.01));
      assertThat(profiled).isCloseTo(total, within(0.1));
      assertThat(row.get("computation_ms").asDouble() + row.get("transfer_ms").asDouble())
          .isCloseTo(total, within(0.01));
      assertThat(row.get("select_ms").asDouble()).isPositive();
      assertThat(counts.get("apdu")).isEqualTo(row.get("apdus"));
      assertThat(counts.get(chip.runsBytecode() ? "byte_contact" : "byte"))
          .isEqualTo(row.get("bytes"));
    }
    assertThat(rows.get(0).get("persistent_writes").asLong()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "j3r180, idemix-1024",
    "j3r180, uprove-p256",
    "sle78, idemix-1024",
    "sle78, uprove-p256"
  })
  void theStatedCapacityIsWhatACardTakes(String chip, String scheme) throws IOException {
    JsonNode prepare =
        shell()
            .ok(
                "bench --attributes 2 --disclosed 1 --prepared --pool 6 --json",
                "--chip",
                chip,
                "--scheme",
                scheme)
            .json()
            .get(1);
    int capacity = prepare.get("capacity").asInt();
    Workload workload = Workload.of(Scheme.parse(scheme), 2, List.of(), List.of());

    assertThat(prepare.get("operation").asText()).isEqualTo("prepare");
    assertThat(capacity).isGreaterThan(1);
    try (SimulatedCard simulated = SimulatedCard.blank(Model.of(chip).spec().withPoolPages(24))) {
      Card card = Card.connect(simulated);
      card.personalise("1234", "1234");
      card.verifyPin("1234");
      Batch batch = Batch.of(workload.scheme().has(Capability.TOKENS) ? capacity : 1);
      card.issue(workload.issuer(), workload.values(), batch, progress -> {});
      assertThat(card.prepare(workload.request(1), capacity + 1, progress -> {}).value())
          .isEqualTo(capacity);
    }
  }

  @Test
  void writesCsvAndAReportThatStandsAlone() throws IOException {
    Path prices = folder.resolve("=my&chip.csv");
    try (InputStream list = Objects.requireNonNull(Chip.class.getResourceAsStream("j3r180.csv"))) {
      Files.copy(list, prices);
    }

    String table =
        shell()
            .ok(
                "bench --scheme idemix-1024 --attributes 1 --profile --csv ~a.csv --html ~a.html",
                "--chip",
                prices.toString())
            .out();

    assertThat(table).contains("Modelled", "guessed", Meter.LINK);
    assertThat(Files.readAllLines(folder.resolve("a.csv")))
        .hasSize(4)
        .satisfies(lines -> assertThat(lines.get(0)).contains("total_ms", "count_apdu"))
        .satisfies(
            lines ->
                assertThat(lines.get(1)).startsWith("issue,1,0,modelled").contains("'=my&chip"));
    assertThat(Files.readString(folder.resolve("a.html")))
        .contains(
            "<svg", "my&amp;chip", "2,262 ms", "Vullers", "uprove-p256", "uprove-2048", Meter.LINK)
        .doesNotContain("my&chip", "<script", "src=", "href=", "url(");
  }

  @Test
  void takesAProfileAndQuirksAndGivesTheSlowEnd() {
    String bench =
        "bench --scheme all --attributes 1 --disclosed 1 --profile uprove --quirk short-apdus --json --chip ";

    JsonNode usual = shell().ok(bench + "j3r180").json();
    JsonNode slow = shell().ok(bench + "j3r180-slow").json();

    assertThat(usual)
        .extracting(row -> row.get("scheme").asText())
        .containsOnly("uprove-p256", "uprove-2048");
    assertThat(usual.get(1).get("card").asText())
        .isEqualTo("j3r180, 424 kbit/s, profile uprove, short-apdus");
    assertThat(usual.get(1).get("slow_ms").asDouble())
        .isGreaterThan(
            usual.get(1).get("total_ms").asDouble() + 45 * usual.get(1).get("apdus").asInt())
        .isCloseTo(slow.get(1).get("total_ms").asDouble(), within(2.0));
    shell()
        .run("bench --chip j3r180 --profile uprove --scheme idemix-2048")
        .failed(1, "idemix-2048");
    assertThat(shell().ok("bench --chip j3r180 --profile uprove --attributes 1").out())
        .startsWith("uprove-p256 on");
  }

  @Test
  void timesTapsOfSeveralSchemesOnAnOperatorsCardInOneReport() throws IOException {
    String bench =
        "bench --card ~card --scheme idemix-1024,uprove-p256 --attributes 1 --disclosed 1 --yes";
    shell().ok("operator new ~operator");
    shell().ok("card new ~card --operator ~operator");

    shell().run(bench).failed(1, "--tap --operator DIR");
    JsonNode rows =
        shell().ok(bench + " --tap --operator ~operator --runs 2 --json --html ~page").json();

    assertThat(rows)
        .filteredOn(row -> row.get("gate").asBoolean() && row.get("prepared").asBoolean())
        .extracting(row -> row.get("scheme").asText() + " " + row.get("runs"))
        .containsExactly("idemix-1024 2", "uprove-p256 2");
    assertThat(folder.resolve("page"))
        .content()
        .contains("<h2>idemix-1024</h2>", "<h2>uprove-p256</h2>", "side by side");
    assertThat(shell().ok("card list --card ~card --desk ~operator").out())
        .contains("No credentials");
  }

  @Test
  void aRefillIsTimedOnlyWhereItPreparesTheNextTap() {
    JsonNode rows =
        shell()
            .ok(
                "bench --chip j3r180 --scheme idemix-2048,bbs --attributes 1 --disclosed 1 --tap --refill --pass --json")
            .json();

    assertThat(rows)
        .filteredOn(row -> row.get("gate").asBoolean())
        .extracting(
            row ->
                Stream.of("scheme", "pass", "operation", "prepared", "runs")
                    .map(name -> row.get(name).asText())
                    .collect(Collectors.joining(" ")))
        .containsExactly(
            "idemix-2048 false show true 1",
            "idemix-2048 false show false 1",
            "idemix-2048 false refill false 0",
            "bbs true show true 1",
            "bbs true show false 1",
            "bbs true refill false 1");
  }

  @Test
  void calibratingWritesAListForTheBenchAndLeavesTheCardAlone() throws IOException {
    shell().ok("card new ~card --quirk no-transient-keys");
    byte[] untouched = Files.readAllBytes(folder.resolve("card"));
    String bench =
        "bench --scheme uprove-p256 --attributes 1 --disclosed 1 --json --quirk no-transient-keys";

    String said =
        shell()
            .unset("VEILCARD_PIN", "VEILCARD_ADMIN_PIN")
            .ok("card calibrate --card ~card --chip j3r180-slow --link 106 --out ~mine.csv")
            .out();

    assertThat(said).contains("Modelled, not measured", "--quirk no-transient-keys");
    assertThat(folder.resolve("card")).hasBinaryContent(untouched);
    assertThat(folder.resolve("mine.csv"))
        .content()
        .contains("# chip: Java Card", "# routes: ", "# reader: ", "# link: 106");
    assertThat(shell().ok(bench + " --chip ~mine.csv").json().get(1).get("total_ms").asDouble())
        .isCloseTo(
            shell()
                .ok(bench + " --chip j3r180-slow --link 106")
                .json()
                .get(1)
                .get("total_ms")
                .asDouble(),
            withinPercentage(1));
  }

  @Test
  void namesThePriceThatAListLacks() throws IOException {
    Files.writeString(folder.resolve("thin.csv"), "term,ms,basis\nbytecode_other,1,guess\n");

    shell().run("bench --chip ~thin.csv --link contact").failed(2, "has no price for");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bench                                           | Say what to time
          bench --chip z80                                | no chip called
          bench --chip sle78 --link 212                   | no link called
          bench --chip sle78 --attributes 11              | --attributes takes 1 to 10
          bench --chip sle78 --attributes ,               | --attributes
          bench --chip sle78 --attributes 2 --disclosed 3 | --disclosed takes 0 to 2
          bench --chip j3r180 --unprotected               | Only the MULTOS card
          bench --chip sle78 --runs 3                     | one run
          bench --quirk t0 --reader x                     | describe a model
          bench --chip j3r180 --profile tiny              | Unknown profile
          bench --chip j3r180 --scheme idemix-2048,rsa    | rsa
          bench --chip sle78 --html ~no/such.html         | Cannot write
          """)
  void refusesBadUsage(String line, String words) {
    shell().run(line).failed(2, words);
  }

  @Test
  void asksBeforeWritingToACardAndLeavesItAsItWas() throws IOException {
    String bench = "bench --card ~card --scheme idemix-1024 --attributes 1";
    shell().ok("card new ~card --platform javacard");
    byte[] untouched = Files.readAllBytes(folder.resolve("card"));
    JsonNode before = shell().ok("card list --card ~card --json").json();

    shell().run(bench).failed(2, "--yes");
    shell().type("n").run(bench).failed(1, "Stopped");
    assertThat(folder.resolve("card")).hasBinaryContent(untouched);
    shell().type("y").ok(bench + " --prepared");

    assertThat(shell().ok("card list --card ~card --json").json()).isEqualTo(before);
  }
}
