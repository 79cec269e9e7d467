package org.veilcard.ticketing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.veilcard.card.Card;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.DeskSecret;
import org.veilcard.card.HolderCode;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Progress;
import org.veilcard.hosting.Listener;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.desk.Claim;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.desk.Till;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gtfs.GtfsImport;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Quote;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.office.Trail;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.web.OfficeServer;

/** A pilot on the sample feed, with a clock that tests move and cards in memory. */
public final class TestPilot implements AutoCloseable {
  public static final Path ROOT = Path.of(System.getProperty("veilcard.root"));
  public static final Path SAMPLE_FEED = ROOT.resolve("terminal/ticketing/sample-feed");
  public static final String PASSWORD = "correct horse battery";

  /** 09:00 on Wednesday 10 March 2027, in the feed's time zone. */
  public static final Instant START = Instant.parse("2027-03-10T08:00:00Z");

  /** The rider whom {@link #giveCard} enrols. */
  public static final String RIDER = "7";

  private static Path template;
  private static SimulatedCard enrolledCard;
  private static Holding enrolledHolding;

  public final Pilot pilot;
  public final Office office;
  public final Map<String, SimulatedCard> cards = new HashMap<>();
  private final Database database;
  private final Path folder;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private volatile Instant now = START;
  private OfficeServer server;

  public TestPilot(Path folder) {
    this(folder, Optional.empty());
  }

  public TestPilot(Path folder, Optional<String> database) {
    this.folder = folder;
    PilotFiles.copy(template(), folder.resolve("pilot"));
    pilot = Pilot.open(folder.resolve("pilot"));
    this.database = closing(Database.at(database.orElse(pilot.databaseFile().toString())));
    office = new Office(pilot, this.database, () -> now);
  }

  /** Making the desks' RSA key takes a second, so it is done once. */
  private static synchronized Path template() {
    if (template == null) {
      Path path = ROOT.resolve("terminal/ticketing/target/test-pilot");
      PilotFiles.delete(path);
      Pilot.create(
          path,
          GtfsImport.read(SAMPLE_FEED),
          Pilot.DEFAULT_SCHEME,
          true,
          () -> START,
          Progress.NONE);
      template = path;
    }
    return template;
  }

  /** Skips a test for want of something, unless VEILCARD_FULL=1 demands it. */
  public static void require(boolean present, String what) {
    if ("1".equals(System.getenv("VEILCARD_FULL"))) {
      assertThat(present).as("VEILCARD_FULL=1 needs " + what).isTrue();
    }
    assumeTrue(present, "needs " + what);
  }

  public Office anotherInstance(Optional<String> database) {
    return new Office(
        pilot, closing(Database.at(database.orElse(pilot.databaseFile().toString()))), () -> now);
  }

  public <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  public void pass(Duration time) {
    now = now.plus(time);
  }

  public OfficeServer server() {
    if (server == null) {
      server = closing(new OfficeServer(office, Listener.loopback(0)));
    }
    return server;
  }

  public GateFolder gateFolder(String name, String station) {
    return office.addGate(folder.resolve(name), name, station, server().uri(), "");
  }

  public FareGate gate(String name, String station) {
    return closing(new FareGate(gateFolder(name, station), office.clock()));
  }

  /** A desk on which each rider's newest card lies. */
  public Desk desk(int showings) {
    return new Desk(office, (rider, number, isNew) -> present(rider), OptionalInt.of(showings));
  }

  /** The same for another office, such as a restored one. */
  public Desk deskOf(Office other) {
    return new Desk(other, (rider, number, isNew) -> present(rider), OptionalInt.of(0));
  }

  /** A rider's card, which is blank at first. Closing what this returns leaves the card whole. */
  public Wire present(String rider) throws IOException {
    if (!cards.containsKey(rider)) {
      cards.put(rider, closing(SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD))));
    }
    return new Wire(cards.get(rider));
  }

  /** Enrols a rider, and sells these products. */
  public Receipt enrol(String rider, int showings, String... products) throws IOException {
    office.riders().save(Rider.of(rider));
    Receipt letter = desk(showings).enrol(rider, news -> {});
    for (String product : products) {
      desk(showings).sell(new Order(Secrets.random(16), rider, product, 1), news -> {});
    }
    return letter;
  }

  /** Enters a sale in the books, with no card to deliver it to. */
  public Sale recordSale(String rider, String product) {
    return recordSale(rider, product, Trail.COMMAND_LINE, Payment.INVOICE);
  }

  public Sale recordSale(String rider, String product, String clerk, Payment payment) {
    Order order = new Order(Secrets.random(16), rider, product, 1);
    Quote quote = new Till(office).quote(order);
    return office.sales().open(order.reference(), quote, 1, clerk, payment);
  }

  /** Enrols {@link #RIDER}. After the first time, that is quick: the card is a copy. */
  public Holding giveCard() throws IOException {
    synchronized (TestPilot.class) {
      if (enrolledCard == null) {
        enrol(RIDER, 0);
        enrolledCard = cards.get(RIDER).copy();
        enrolledHolding = office.cards().active(RIDER).orElseThrow();
        return enrolledHolding;
      }
      cards.put(RIDER, closing(enrolledCard.copy()));
    }
    office.riders().save(Rider.of(RIDER));
    office
        .cards()
        .activate(
            office
                .cards()
                .reserve(RIDER, 1, 1, enrolledHolding.deskSecret(), enrolledHolding.adminPin()));
    return office.cards().active(RIDER).orElseThrow();
  }

  /** Sells to {@link #RIDER} on terms that have been seen. */
  public Receipt sell(String product) throws IOException {
    return sell(new Order(Secrets.random(16), RIDER, product, 1));
  }

  public Receipt sell(Order order) throws IOException {
    return desk(0).sell(order.agreeingTo(new Till(office).quote(order), Payment.CASH), news -> {});
  }

  public void addProduct(String row) throws IOException {
    Files.writeString(
        pilot.folder().resolve("products.csv"), row + "\r\n", StandardOpenOption.APPEND);
  }

  /** Every line of the books, as its kind and its amount in cents. */
  public List<String> book() {
    return database.column(String.class, "SELECT kind || ' ' || amount FROM book");
  }

  /** Claims a card as its rider would, and registers the loss code. */
  public Claim claim(String rider, Receipt letter) throws IOException {
    String pin = letter.letter().get(0).value();
    Claim claim =
        Claim.generate()
            .applyTo(present(rider), HolderCode.parse(letter.letter().get(1).value()), pin);
    desk(0).registerLossCode(rider, pin);
    return claim;
  }

  /** A rider's card, open to a desk. */
  public Card openCard(String rider) throws IOException {
    Card card = Card.connect(present(rider));
    String secret = office.cards().active(rider).orElseThrow().deskSecret();
    card.openDesk(DeskKeys.read(pilot.fleetKeys()), DeskSecret.of(Secrets.bytes(secret)));
    return card;
  }

  public List<StoredCredential> credentials(String rider) throws IOException {
    return openCard(rider).list().value();
  }

  public int rides(String rider) throws IOException {
    return credentials(rider).stream().mapToInt(StoredCredential::tokens).sum();
  }

  public Outcome tap(FareGate gate, String rider) throws IOException {
    return gate.tap(present(rider), () -> {}, () -> {});
  }

  @Override
  public void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }
}
