package org.veilcard.ticketing.office;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.Closeable;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.LossCode;
import org.veilcard.credentials.spi.Turns;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.MadeUpTaps;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.sync.TapRecord;
import org.veilcard.ticketing.sync.Upload;
import org.veilcard.ticketing.web.OfficeServer;

/** What the back office does on any database, with two instances on it. */
abstract class OfficeContract {
  private static final int NINE_O_CLOCK = (int) (TestPilot.START.getEpochSecond() / 60);
  private static final String TOKEN = "ab".repeat(16);

  @TempDir Path folder;
  private final HttpClient http =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
  private Optional<String> database;
  private TestPilot world;
  private Office office;
  private Office other;

  /** An empty database, or nothing for the pilot's own file. */
  abstract Optional<String> newDatabase() throws Exception;

  @BeforeEach
  void open() throws Exception {
    database = newDatabase();
    world = new TestPilot(folder, database);
    office = world.office;
    other = world.anotherInstance(database);
  }

  @AfterEach
  void close() throws Exception {
    if (world != null) {
      world.close();
    }
  }

  private Gates.Known addGate(String name, String station) {
    return other
        .gates()
        .authenticate(office.gates().add(name, world.office.tariff().station(station)))
        .orElseThrow();
  }

  private static Upload upload(TapRecord... taps) {
    return new Upload(TestPilot.START.getEpochSecond(), 0, List.of(taps));
  }

  private static TapRecord tap(int number, int minutesAfterNine, Outcome outcome) {
    return new TapRecord(
        1,
        number,
        NINE_O_CLOCK + minutesAfterNine,
        outcome,
        false,
        outcome == Outcome.RIDE ? TOKEN : "");
  }

  private Sale sell(String rider, String product) {
    office.riders().save(Rider.of(rider));
    return world.recordSale(rider, product);
  }

  private HttpResponse<String> send(
      OfficeServer server, String path, String form, String... headers) throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(server.uri().resolve(path));
    if (form != null) {
      request
          .POST(HttpRequest.BodyPublishers.ofString(form))
          .header("Content-Type", "application/x-www-form-urlencoded");
    }
    return http.send(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private void logIn() throws Exception {
    office.staff().setPassword("ada", TestPilot.PASSWORD);
    HttpResponse<String> reply =
        send(
            world.server(),
            "/login",
            "name=ada&password=" + URLEncoder.encode(TestPilot.PASSWORD, UTF_8));
    assertThat(reply.headers().firstValue("Set-Cookie").orElseThrow())
        .contains("HttpOnly", "SameSite=Strict");
  }

  @Test
  void mergesEachRecordOnceWhicheverInstancesGetIt() {
    Gates.Known gate = addGate("a", "central");
    Upload upload =
        upload(
            tap(1, 0, Outcome.PASS),
            tap(2, 59, Outcome.RIDE),
            tap(3, 60, Outcome.PASS),
            tap(4, 60, Outcome.EXPIRED));
    Stream.of(office, other, office, other)
        .parallel()
        .forEach(instance -> instance.gates().merge(gate, upload));
    assertThat(other.reports().entries(Days.ALL))
        .containsExactly(
            new Reports.Entries(office.today(), "central", 9, 1, 1, 0),
            new Reports.Entries(office.today(), "central", 10, 1, 0, 0));
    assertThat(other.reports().doubleSpends(Days.ALL)).isEmpty();
    assertThat(other.reports().entries(new Days(office.today().plusDays(1), Days.ALL.to())))
        .isEmpty();
  }

  @Test
  void countsTheRepeatedUsesOfATokenThatLieInTheRange() {
    office.gates().merge(addGate("a", "central"), upload(tap(1, 0, Outcome.RIDE)));
    other.gates().merge(addGate("b", "airport"), upload(tap(1, 24 * 60, Outcome.RIDE)));
    other.gates().merge(addGate("c", "ring"), upload(tap(1, 48 * 60, Outcome.RIDE)));
    LocalDate first = office.today();
    assertThat(office.reports().doubleSpends(new Days(first, first)))
        .as("its first use was paid")
        .isEmpty();
    assertThat(office.reports().doubleSpends(new Days(first.plusDays(1), first.plusDays(1))))
        .map(Reports.Spend::station, Reports.Spend::unpaid)
        .containsExactly(tuple("central", false), tuple("airport", true));
    assertThat(office.reports().doubleSpends(Days.ALL))
        .filteredOn(Reports.Spend::unpaid)
        .hasSize(2);
    assertThat(office.reports().tapsByGate()).hasSize(3);
  }

  @Test
  void reportsTheHealthOfGates() {
    office.gates().merge(addGate("a", "central"), upload(tap(1, 0, Outcome.TORN)));
    world.pass(Duration.ofMinutes(11));
    office.gates().merge(addGate("b", "central"), upload());
    addGate("c", "central");
    addGate("d", "central");
    office.gates().revoke("d");
    assertThat(other.gateWatch().over(Days.ALL))
        .map(gate -> gate.state() + " " + gate.counts().torn())
        .containsExactly(
            "offline for 11 minutes 1", "clock is wrong 0", "never synced 0", "revoked 0");
  }

  @Test
  void judgesAGateByItsLatestTaps() {
    MadeUpTaps taps = new MadeUpTaps(office);
    taps.at("fresh-fault", "market").add(900, Outcome.PASS);
    taps.at("mended", "harbour").add(300, Outcome.TORN);
    taps.at("dead", "central").add(60, Outcome.PASS);
    world.pass(Duration.ofHours(1));
    taps.at("fresh-fault", "market").add(10, Outcome.PASS).add(25, Outcome.NOT_ACCEPTED);
    taps.at("mended", "harbour").add(200, Outcome.PASS).add(9, Outcome.TORN);
    taps.at("dead", "central").add(0, Outcome.PASS);
    taps.at("busy", "central").add(50, Outcome.PASS);
    taps.at("prying", "university").add(40, Outcome.RIDE).rides(10, "");
    taps.at("quiet", "ring").add(0, Outcome.PASS);
    assertThat(other.gateWatch().now())
        .map(gate -> gate.name() + ": " + gate.state())
        .containsExactly(
            "dead: no tap while its neighbours had 50",
            "fresh-fault: refused 25 of its last 35 taps",
            "prying: admitted 10 of its last 50 rides on a retry",
            "busy: ok",
            "mended: ok",
            "quiet: online, no taps");
  }

  @Test
  void aRevokedGateCannotSyncUntilItHasANewKey() throws IOException {
    FareGate gate = world.gate("a", "central");
    gate.sync();
    assertThatThrownBy(() -> addGate("a", "central")).hasMessageContaining("already a gate");
    other.gates().revoke("a");
    assertThatThrownBy(gate::sync).hasMessageContaining("revoked");
    assertThatThrownBy(() -> addGate("a", "airport")).hasMessageContaining("another station");
    assertThat(addGate("a", "central").station()).isEqualTo("central");
    assertThatThrownBy(gate::sync).hasMessageContaining("revoked");
  }

  @Test
  void pagesNeedALoginWhichEveryInstanceHonours() throws Exception {
    OfficeServer second = world.closing(new OfficeServer(other, Listener.loopback(0)));
    List<String> paths =
        Stream.of("/ridership", "/sales", "/gates", "/double-spends")
            .flatMap(path -> Stream.of(path, path + ".csv"))
            .toList();
    for (String path : paths) {
      assertThat(send(second, path, null).headers().firstValue("Location").orElseThrow())
          .startsWith("/login?");
    }
    assertThat(send(second, Briefing.PATH, null).statusCode()).isEqualTo(401);
    logIn();
    for (String path : paths) {
      assertThat(send(second, path, null).statusCode()).as(path).isEqualTo(200);
    }
    assertThat(send(second, "/desk", null).body()).contains("no such page");
    assertThat(send(second, "/sales?from=soon", null).body()).contains("is not a date");
    assertThat(send(second, "/logout", "csrf=wrong").statusCode()).isEqualTo(403);
    assertThat(send(second, "/login", "name=ada", "Sec-Fetch-Site", "cross-site").statusCode())
        .isEqualTo(403);
    world.pass(Duration.ofHours(12));
    assertThat(send(second, "/sales", null).statusCode()).isEqualTo(303);
  }

  @Test
  void textStaysTextInPagesAndExports() throws Exception {
    Files.writeString(
        world.pilot.folder().resolve("stations.csv"),
        "station,name,zones\ncentral,=<b>x</b>,city\n");
    office.gates().merge(addGate("a", "central"), upload(tap(1, 0, Outcome.PASS)));
    logIn();
    assertThat(send(world.server(), "/ridership", null).body())
        .contains("&lt;b&gt;x")
        .doesNotContain("<b>");
    assertThat(send(world.server(), "/ridership.csv", null).body())
        .contains("2027-03-10,9,central,'=<b>x</b>,1,0");
  }

  @Test
  void slowsDownGuessingAndEndsTheSessionsOfAChangedPassword() {
    office.staff().setPassword("ada", TestPilot.PASSWORD);
    assertThat(office.staff().logIn("nobody", TestPilot.PASSWORD)).isEmpty();
    for (int i = 0; i < 5; i++) {
      assertThat(office.staff().logIn("ada", "guess")).isEmpty();
    }
    assertThat(other.staff().logIn("ada", TestPilot.PASSWORD)).isEmpty();
    world.pass(Duration.ofMinutes(1));
    String token = other.staff().logIn("ada", TestPilot.PASSWORD).orElseThrow();
    assertThat(office.staff().login(token)).isPresent();
    office.staff().setPassword("ada", "another long password");
    assertThat(other.staff().login(token)).isEmpty();
  }

  @Test
  void blocksOnlyACodeWhoseHashItKnows() {
    office.riders().save(new Rider("7", "100% Zoë", "", Rider.FOR_GOOD));
    LossCode code = LossCode.generate();
    Holding card = office.cards().reserve("7", 1, 1, "00", "1234");
    office.cards().activate(card);
    assertThatThrownBy(() -> other.riders().reportLoss(code))
        .hasMessageContaining("No card is registered");
    office.cards().keepLossHash(card, code.hash());
    assertThat(other.cards().find("7").orElseThrow().firstHolderCode()).isEmpty();
    assertThat(other.briefing("central").lostCodes()).isEmpty();
    assertThat(other.riders().reportLoss(code)).isEqualTo(office.riders().reportLoss(code));
    assertThat(office.briefing("central").lostCodes()).containsExactly(code.text());
    assertThat(office.cards().number("7")).isEqualTo(2);
  }

  @Test
  void findsRidersWhateverTheCaseOrAccentsAndAWholeNumberFirst() {
    office.riders().save(new Rider("17", "Émile", "", Rider.FOR_GOOD));
    office.riders().save(Rider.of("7"));
    assertThat(other.riders().search("7")).map(Rider::id).containsExactly("7", "17");
    assertThat(other.riders().search("eMILÉ")).map(Rider::id).containsExactly("17");
    assertThat(other.riders().search("%")).isEmpty();
    office.riders().save(new Rider("8", "Zoë D’Arcy", "", Rider.FOR_GOOD));
    for (String typed : List.of("d'arcy zoe", "D´Arcy, Zoë", "zoe d`arcy", "dʼarcy", "darcy")) {
      assertThat(other.riders().search(typed)).as(typed).map(Rider::id).containsExactly("8");
    }
  }

  @Test
  void passesEndWithTheCalendarAndRenewalsRunOn() {
    assertThat(sell("7", "network-week").expiry()).isEqualTo("2027-03-14");
    assertThat(sell("7", "network-week").expiry()).isEqualTo("2027-03-21");
    assertThatThrownBy(() -> sell("7", "city-month/student"))
        .hasMessageContaining("category student");
  }

  @Test
  void warnsUntilFiftyRidersShareAPass() {
    Till till = new Till(other);
    Sale last = null;
    for (int i = 1; i <= 49; i++) {
      last = sell("r" + i, "city-month");
    }
    assertThat(till.warning(last).orElseThrow()).contains("48 other riders", "2027-03-31");
    assertThat(till.warning(sell("r50", "city-month"))).isEmpty();
    Sale renewal = sell("r1", "city-month");
    assertThat(till.warning(renewal).orElseThrow()).contains("0 other riders", "2027-04-30");
    assertThat(till.warning(last)).isPresent();
    office.sales().markDelivered(renewal);
    assertThat(other.reports().takings(Days.ALL))
        .map(Takings::product, Takings::sales, Takings::unfinished, Takings::charged)
        .containsExactly(tuple("city-month", 51L, 50L, 51 * 5500L));
    assertThat(other.reports().corrections(Days.ALL)).isEmpty();
  }

  @Test
  void gatesKeepHonouringWhatWasSoldWhenTheProductsChangeOrBreak() throws IOException {
    sell("7", "city-month");
    Path products = world.pilot.folder().resolve("products.csv");
    Files.writeString(
        products, "product,name,ticket,zones,category,price,currency\nx,X,1 ride,outer,,1,EUR\n");
    Briefing briefing = office.briefing("ring");
    assertThat(briefing.passAreas()).containsExactly(Area.parse("city"));
    assertThat(briefing.rideAreas()).containsExactly(Area.parse("outer"));
    Files.writeString(products, "half saved");
    assertThat(office.briefing("ring")).isEqualTo(briefing);
  }

  @Test
  void aTapHasNoColumnForARiderAndANewerSchemaIsRefused() {
    String place = database.orElse(world.pilot.databaseFile().toString());
    Database direct = world.closing(Database.at(place));
    office.gates().merge(addGate("a", "central"), upload(tap(1, 0, Outcome.PASS)));
    Map<String, Object> row = new HashMap<>();
    direct.inOneStep(h -> row.putAll(h.select("SELECT * FROM tap").mapToMap().one()));
    assertThat(row)
        .containsOnlyKeys(
            "gate", "run", "number", "day", "hour", "minute", "outcome", "held", "token");
    direct.change(
        """
        INSERT INTO flyway_schema_history (installed_rank, version, description, type, script, installed_by, execution_time, success)
        VALUES (99, '99', 'later', 'SQL', 'V99__later.sql', 'test', 0, TRUE)
        """);
    assertThatThrownBy(() -> Database.at(place)).hasMessageContaining("newer Veilcard");
  }

  @Test
  void aShiftIsCashedUpOnlyAgainstAllThatItSold() {
    office.riders().save(Rider.of("7"));
    Quote ten = new Till(office).quote(new Order("", "7", "ten", 1));
    office.sales().open("a", ten, 1, "cleo", Payment.CASH);
    Shifts.Shift shift = other.shifts().inProgress("cleo").orElseThrow();
    List<Shifts.Total> early = other.shifts().totals(shift);
    other.sales().open("b", ten, 1, "cleo", Payment.CARD);
    other
        .sales()
        .correct(
            new Correction(
                "a", Correction.Kind.REFUND, 5, 1050, "", office.today(), "cleo", Payment.CASH));
    assertThatThrownBy(() -> office.shifts().cashUp(shift, early))
        .hasMessageContaining("Count again");

    List<Shifts.Total> counted =
        List.of(
            new Shifts.Total(Payment.CARD, "EUR", 2100, 0, 2100),
            new Shifts.Total(Payment.CASH, "EUR", 2100, 1050, 1000));
    office.shifts().cashUp(shift, counted);
    office.sales().open("c", ten, 1, "cleo", Payment.CASH);
    assertThat(other.shifts().totals(shift))
        .map(total -> total.difference().minorUnits())
        .containsExactly(0L, -50L);
    assertThat(other.shifts().since(Instant.EPOCH)).hasSize(2);
  }

  @Test
  void erasingARiderLeavesTheBooksAsTheyWereAndNoTraceInABackup() throws IOException {
    office.riders().save(new Rider("zq-4711", "Quirina", "", Rider.FOR_GOOD));
    Sale sale = world.recordSale("zq-4711", "ten");
    office.cards().reserve("zq-4711", 1, 1, "00", "1234");
    office
        .sales()
        .correct(
            new Correction(
                sale.reference(),
                Correction.Kind.REFUND,
                1,
                210,
                "Quirina moved",
                office.today(),
                "ada",
                Payment.CASH));
    assertThat(other.riderData().export("zq-4711", "ada").trail())
        .map(Trail.Entry::action)
        .containsExactly("Sale", "Refund", "Data exported");
    assertThat(other.seasons().casualtiesOf(office.today()).riders()).isZero();

    other.riderData().erase("zq-4711", "ada");
    assertThat(world.book()).containsExactlyInAnyOrder("SALE 2100", "REFUND -210");
    assertThatThrownBy(() -> office.riders().save(Rider.of("zq-4711")))
        .hasMessageContaining("erased");
    office.recovery().backUp(folder.resolve("backup"));
    assertThat(Files.readString(folder.resolve("backup/office.db"), StandardCharsets.ISO_8859_1))
        .contains("Rider erased", "10 rides")
        .doesNotContain("zq-4711", "Quirina", sale.reference());
  }

  @Test
  void theEndOfATurnAtAnIssuerLetsTheNextDeskIn() throws Exception {
    String place = database.orElse(world.pilot.databaseFile().toString());
    Turns mine = world.closing(Database.at(place)).turns("rides");
    Turns theirs = world.closing(Database.at(place)).turns("rides");
    try (Closeable unused = mine.take()) {
      assertTurnIsTaken(theirs);
    }
    theirs.take().close();
  }

  /** Shows that another desk cannot have the turn now. */
  abstract void assertTurnIsTaken(Turns turns) throws Exception;
}
