package org.veilcard.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.Card;
import org.veilcard.card.Showing;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.meter.Cost;
import org.veilcard.simulator.meter.WorkTally;

/** A failure here means that card files which people already have would no longer work. */
class StoredFormatTest {
  private static final String PIN = "1234";
  private static final CardSpec SMALL = CardSpec.of(Platform.JAVA_CARD).withPoolPages(32);
  private static final Issuer ISSUER =
      Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("pass", "zone:int,name:text"));
  private static final Issuer CLUB =
      Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("club", "level:int").revocable());
  private static final Request ZONE = ISSUER.request("zone");

  @TempDir Path folder;

  /** New fields may be added: an older file leaves them as installed. */
  @Test
  void theAppletsDurableFieldsKeepTheirNamesAndSizes() throws IOException {
    Map<String, Integer> sizes = new TreeMap<>();
    try (SimulatedCard card = SimulatedCard.blank(CardSpec.of(Platform.JAVA_CARD))) {
      card.machine().save().forEach((name, bytes) -> sizes.put(name, bytes.length));
    }
    assertThat(sizes.entrySet())
        .map(Object::toString)
        .contains(
            "adminPin=10",
            "batches=80",
            "deskKey=256",
            "lastEntry=62",
            "gateKey0=16",
            "gateKey1=16",
            "holderCode=16",
            "links=510",
            "log=155",
            "lossCode=16",
            "masterSecret=32",
            "pages[0]=0",
            "pages[1]=256",
            "pages[252]=256",
            "roots=178",
            "status=4",
            "typeIds=256",
            "userPin=10");
  }

  @Test
  void aCardSavedInFormatOneStillShowsPreparedAndAfresh() throws IOException {
    Path file = formatOne();
    for (boolean prepared : new boolean[] {true, false}) {
      try (SimulatedCard simulated = SimulatedCard.open(file)) {
        Card card = Card.connect(simulated);
        card.verifyPin(PIN);
        Showing showing = card.show(ZONE);
        assertThat(showing.prepared()).isEqualTo(prepared);
        assertThat(showing.disclosure().integer("zone")).isEqualTo(2);
      }
    }
  }

  @Test
  void andStillHasItsWitness() throws IOException {
    try (SimulatedCard simulated = SimulatedCard.open(formatOne())) {
      Card card = Card.connect(simulated);
      card.verifyPin(PIN);
      assertThat(card.show(CLUB.request().unrevoked()).disclosure().proved())
          .containsExactly("club is not revoked");
    }
  }

  @Test
  void andGainsBbs() throws IOException {
    Issuer bbs = Issuer.demo(Scheme.BBS, CredentialType.parse("gym", "level:int"));
    try (SimulatedCard simulated = SimulatedCard.open(formatOne())) {
      Card card = Card.connect(simulated);
      card.verifyPin(PIN);
      card.discardPrepared(ZONE);
      card.issue(bbs, Map.of("level", 4));
      assertThat(card.show(bbs.request("level")).disclosure().integer("level")).isEqualTo(4);
      assertThat(card.selfTest().value().schemes()).isEqualTo(card.info().schemes());
    }
  }

  @Test
  void aReopenedCardIsChargedWhatOneThatStayedWouldBe() throws IOException {
    Path file = folder.resolve("card");
    Cost stayed;
    try (SimulatedCard card = SimulatedCard.create(file, SMALL)) {
      fill(card);
      Files.copy(file, folder.resolve("copy"));
      stayed = tap(card);
    }
    try (SimulatedCard card = SimulatedCard.open(folder.resolve("copy"))) {
      assertThat(tap(card).counts()).isEqualTo(stayed.counts());
    }
  }

  /** Writes the stored card for a new format, to the file that the property names. */
  @Test
  @EnabledIfSystemProperty(named = "veilcard.newFixture", matches = ".+")
  void writeFixture() throws IOException {
    Path file = folder.resolve("card");
    try (SimulatedCard card = SimulatedCard.create(file, SMALL)) {
      fill(card);
    }
    Files.write(Path.of(System.getProperty("veilcard.newFixture")), Files.readAllBytes(file));
  }

  private Path formatOne() throws IOException {
    Path file = folder.resolve("card");
    try (InputStream stored = StoredFormatTest.class.getResourceAsStream("format-1.card")) {
      Files.copy(stored, file);
    }
    return file;
  }

  private static void fill(SimulatedCard simulated) throws IOException {
    Card card = Card.connect(simulated);
    card.personalise(PIN, "12345678");
    card.verifyPin(PIN);
    card.issue(ISSUER, Map.of("zone", 2, "name", "Sample"));
    card.issue(CLUB.offer(Map.of("level", 3)));
    card.prepare(ZONE, 1, progress -> {});
  }

  /** The card's own work from SELECT to the end of a showing. */
  private static Cost tap(SimulatedCard card) throws IOException {
    WorkTally work = new WorkTally();
    card.reset();
    card.observe(work);
    // The work depends a little on the nonce's leading bytes, so both taps have the same.
    Card.connect(card).prove(Challenge.of(ZONE, new byte[16]));
    return card.meter().price(work);
  }
}
