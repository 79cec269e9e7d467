package org.veilcard.conformance.compound;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/** The issuers of one case, and the cards that hold their credentials. */
public final class Town {
  public static final Map<String, Object> PERSON =
      Map.of("name", "Zoë van der Meer", "born", LocalDate.of(1990, 1, 31), "points", 41L);
  public static final Map<String, Object> MEMBER = Map.of("name", "Zoë van der Meer", "level", 3L);

  private static final CredentialType ID =
      CredentialType.parse("id", "name:text:nogate,born:date:pin,points:int");
  private static final CredentialType CLUB =
      CredentialType.parse("club", "name:text:nogate,level:int");

  /** Generated when a case first needs it. */
  private static final class Court {
    static final Inspector KEY = Inspector.generate();
  }

  /** At 1024 bits this has a key of its own, so that a card must change moduli within a proof. */
  public final Issuer id;

  public final Issuer pass;

  /** Revocable, with no revocations yet. */
  public final Issuer club;

  private final Rig rig;
  private final Set<ProofKind> needed;

  /** A case that is skipped unless its cards announce these kinds of proof. */
  public Town(Rig rig, ProofKind... needed) {
    this.rig = rig;
    this.needed = EnumSet.of(ProofKind.COMPOUND, needed);
    id =
        rig.scheme() == Scheme.IDEMIX_1024
            ? Issuer.importIrma(ID, resource("public-key.xml"), resource("private-key.xml"))
                .withClock(Clock.fixed(Instant.parse("2027-01-01T00:00:00Z"), ZoneOffset.UTC))
            : issuer(ID);
    pass = rig.issuer();
    club = Issuer.demo(rig.scheme(), CLUB.revocable());
  }

  public static Inspector inspector() {
    return Court.KEY;
  }

  public Issuer issuer(String name, String attributes) {
    return issuer(CredentialType.parse(name, attributes));
  }

  /** An open card with {@link #PERSON} as its id. */
  public TestCard card() throws IOException {
    return card(PERSON);
  }

  /** An open card with an id. */
  public TestCard card(Map<String, Object> person) throws IOException {
    return withId(rig.open(), person);
  }

  /** An operator's card with {@link #PERSON} as its id. */
  public TestCard operatorCard() throws IOException {
    return withId(rig.operator(), PERSON);
  }

  /** Issues {@link #MEMBER} to a card. */
  public void join(TestCard card, String reference) throws IOException {
    card.asUser().issue(club.offer(MEMBER).reference(reference));
  }

  /** Has the club record a member whose card plays no part. */
  public void reserve(String reference) {
    club.offer(MEMBER).reference(reference).begin().terms();
  }

  /** {@link #PERSON} with one value replaced. */
  public static Map<String, Object> personWith(String name, Object value) {
    Map<String, Object> values = new HashMap<>(PERSON);
    values.put(name, value);
    return values;
  }

  private Issuer issuer(CredentialType type) {
    return Samples.issuer(rig.scheme(), type);
  }

  private TestCard withId(TestCard card, Map<String, Object> person) throws IOException {
    assumeTrue(card.connect().info().proofs().containsAll(needed), "the card lacks " + needed);
    card.asUser().issue(id, person);
    return card;
  }

  private static Path resource(String name) {
    return Path.of(URI.create(Town.class.getResource(name).toString()));
  }
}
