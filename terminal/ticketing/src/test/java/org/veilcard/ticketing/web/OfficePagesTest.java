package org.veilcard.ticketing.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.csv.CsvFile;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.MadeUpTaps;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.office.Correction;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.sync.Outcome;

/** The office's pages and what monitors ask, over HTTP. */
class OfficePagesTest {
  private static final String KEY = "a key for the metrics";

  @TempDir Path folder;
  private TestPilot world;
  private MadeUpTaps taps;
  private StaffClient ada;

  @BeforeEach
  void open() {
    world = new TestPilot(folder);
    taps = new MadeUpTaps(world.office);
    ada = new StaffClient(serve(world.office).uri());
  }

  private OfficeServer serve(Office office) {
    return world.closing(
        new OfficeServer(office, Listener.loopback(0), Optional.empty(), Optional.of(KEY)));
  }

  @AfterEach
  void close() throws Exception {
    world.close();
  }

  private void logIn() throws Exception {
    world.office.staff().setPassword("ada", TestPilot.PASSWORD);
    ada.logIn("ada", TestPilot.PASSWORD, "/");
  }

  @Test
  void theFirstPageShowsAilingGatesAndABadEdit() throws Exception {
    taps.at("gone", "ring").add(40, Outcome.PASS);
    world.pass(Duration.ofHours(3));
    taps.at("torn", "market").add(20, Outcome.PASS).add(180, Outcome.TORN);
    taps.at("shut", "harbour").add(300, Outcome.WRONG_ZONE);
    taps.at("fine", "central").add(500, Outcome.PASS).add(30, Outcome.TORN);
    Files.writeString(world.pilot.folder().resolve("products.csv"), "half saved");
    logIn();
    assertThat(ada.text("/"))
        .contains(
            "Gate torn at Market: tore 180 of its last 200 taps",
            "Gate shut at Harbour: refused 300 of its last 300 taps",
            "Gate gone at Ring Road: offline for 3 hours",
            "3 of 4 gates need attention",
            "unknown number at offline gates",
            "products.csv, line 1")
        .doesNotContain("Gate fine");
    assertThat(ada.get("/gates.csv").body())
        .contains("gone,Ring Road,offline for 3 hours,2027-03-10 09:00,unknown,unknown,40,");
    assertThat(ada.text("/ridership"))
        .contains("Central busiest station", "12:00–13:00 busiest hour", "are unknown: gone");
    assertThat(ada.text("/tariff")).contains("Version 1", "Error:", "Single ride");
  }

  @Test
  void everyTableOfTakingsAndItsExportHaveTheSameTotal() throws Exception {
    world.office.riders().save(Rider.of("7"));
    Sale refunded = world.recordSale("7", "ten", "bo", Payment.CASH);
    world.recordSale("7", "single", "cy", Payment.CARD);
    world.pass(Duration.ofDays(1));
    world.recordSale("7", "city-month", "bo", Payment.CARD);
    LocalDate today = world.office.today();
    world
        .office
        .sales()
        .correct(
            new Correction(
                refunded.reference(),
                Correction.Kind.REFUND,
                5,
                1050,
                "moved",
                today,
                "cy",
                Payment.CASH));
    logIn();

    assertThat(ada.text("/sales"))
        .contains(
            "68.00 EUR taken",
            "10 rides (ten) 1 1 21.00 10.50 10.50 EUR",
            "bo 2 0 76.00 0.00 76.00 EUR",
            "cy 1 1 2.50 10.50 -8.00 EUR",
            "2027-03-11 1 1 55.00 10.50 44.50 EUR",
            "Total 3 1 78.50 10.50 68.00 EUR",
            "2027-03-11 refund cy 1 × 10 rides 2027-03-10 bo 21.00 10.50 EUR");
    for (String by : List.of("", "product", "clerk", "payment", "day")) {
      assertThat(exportedTotal("by=" + by)).as(by).isEqualTo("68.00");
      assertThat(exportedTotal("to=2027-03-10&by=" + by)).as(by).isEqualTo("23.50");
    }
  }

  private BigDecimal exportedTotal(String query) throws Exception {
    return CsvFile.of("export", ada.get("/sales.csv?" + query).body()).rows("amount").stream()
        .map(row -> new BigDecimal(row.text("amount")))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  @Test
  void aLoginReturnsToItsPageAndSaysWhyItWasNeededOrFailed() throws Exception {
    world.office.staff().setPassword("ada", TestPilot.PASSWORD);
    String page = "/sales?from=2027-03-01&to=2027-03-02";
    String form = StaffClient.location(ada.get(page));
    assertThat(ada.text(form)).contains("Log in to see that page");
    assertThat(ada.get(form).body()).contains("2027-03-02");
    assertThat(ada.logIn("ada", "wrong", page).body())
        .contains("Wrong name or password", "2027-03-02");
    assertThat(StaffClient.location(ada.logIn("ada", TestPilot.PASSWORD, page))).isEqualTo(page);

    String firstTab = ada.csrf();
    ada.logIn("ada", TestPilot.PASSWORD, "/");
    assertThat(ada.post("/logout", "csrf=" + firstTab, "Sec-Fetch-Site", "cross-site").statusCode())
        .isEqualTo(403);
    for (int tab = 0; tab < 2; tab++) {
      HttpResponse<String> out =
          ada.post("/logout", "csrf=" + firstTab, "Sec-Fetch-Site", "same-origin");
      assertThat(ada.text(StaffClient.location(out))).contains("You are logged out");
      assertThat(ada.get("/").statusCode()).isEqualTo(303);
    }

    ada.logIn("ada", TestPilot.PASSWORD, "/");
    world.pass(Duration.ofHours(13));
    assertThat(ada.text(StaffClient.location(ada.get("/")))).contains("Your login has ended");
    assertThat(ada.text(StaffClient.location(ada.post("/staff", "")))).contains("nothing was done");
  }

  @Test
  void aLoginReturnsToNoOtherSite() {
    for (String next :
        List.of(
            "//elsewhere.example",
            "/\\elsewhere.example",
            "https://elsewhere.example",
            "/\t/x",
            "/logout")) {
      assertThat(ReturnPath.checked(next)).as(next).isEqualTo("/");
    }
  }

  @Test
  void thePauseAfterWrongPasswordsIsNamedAndIsTheSameWithoutAnAccount() throws Exception {
    world.office.staff().setPassword("ada", TestPilot.PASSWORD);
    for (String name : List.of("ada", "nobody")) {
      for (int i = 0; i < 5; i++) {
        assertThat(ada.logIn(name, "guess", "/").statusCode()).isEqualTo(401);
      }
      assertThat(ada.logIn(name, TestPilot.PASSWORD, "/").body()).contains("Wait a minute");
    }
    world.pass(Duration.ofMinutes(1));
    assertThat(ada.logIn("nobody", "guess", "/").statusCode()).isEqualTo(401);
    assertThat(ada.logIn("ada", TestPilot.PASSWORD, "/").statusCode()).isEqualTo(303);
  }

  @Test
  void healthNeedsNoLoginAndMetricsNeedTheirKey() throws Exception {
    world.office.riders().save(new Rider("r-4711", "Zoë", "", Rider.FOR_GOOD));
    taps.at("new", "ring");
    taps.at("a", "central").add(3, Outcome.PASS).add(12, Outcome.TORN);
    assertThat(ada.get("/health").body()).contains("\"status\" : \"ok\"");
    assertThat(ada.get("/metrics").statusCode()).isEqualTo(401);
    assertThat(ada.get("/metrics", "Authorization", "Bearer " + KEY + "x").statusCode())
        .isEqualTo(401);
    assertThat(
            new StaffClient(world.server().uri())
                .get("/metrics", "Authorization", "Bearer ")
                .statusCode())
        .isEqualTo(404);
    String metrics = ada.get("/metrics", "Authorization", "Bearer " + KEY).body();
    assertThat(metrics)
        .contains(
            "veilcard_taps_total{gate=\"a\",outcome=\"pass\",station=\"central\"} 3",
            "veilcard_gate_ailing{cause=\"tearing\",gate=\"a\",station=\"central\"} 1",
            "veilcard_gate_online{gate=\"new\",station=\"ring\"} 0")
        .doesNotContain("backlog_records{gate=\"new\"", "r-4711", "Zoë");
    world.recordSale("r-4711", "single");
    assertThat(ada.get("/metrics", "Authorization", "Bearer " + KEY).body())
        .as("after a sale")
        .isEqualTo(metrics);
  }

  @Test
  void healthFailsWithoutTheDatabase() throws Exception {
    StaffClient monitor;
    try (Database database = Database.at(world.pilot.databaseFile().toString())) {
      monitor =
          new StaffClient(serve(new Office(world.pilot, database, world.office.clock())).uri());
      assertThat(monitor.get("/health").statusCode()).isEqualTo(200);
    }
    HttpResponse<String> reply = monitor.get("/health");
    assertThat(reply.statusCode()).isEqualTo(503);
    assertThat(reply.body()).contains("unreachable");
  }
}
