package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.spi.Octets;

/** Building requests and offers, by hand and from a policy file. */
class RequestTest {
  private static final Issuer ID =
      issuer("id", "name:text:nogate,born:date:pin,points:int,ok:bool");
  private static final Issuer CLUB =
      Issuer.demo(
          Scheme.IDEMIX_1024,
          CredentialType.parse("the club.v2", "name:text,level:int").revocable());
  private static final Issuer TOKEN =
      Issuer.demo(Scheme.UPROVE_P256, CredentialType.parse("ride", "zone:int"));
  private static final Request BOTH = ID.request().and(CLUB.request()).allowRevoked();
  private static final PublicInspector COURT = Inspector.generate().publicHalf();

  @Test
  void aPlainRequestHasTheDocumentedContext() {
    byte[] expected =
        Octets.sha256(
            "veilcard request 1\1".getBytes(UTF_8),
            HexFormat.of().parseHex(ID.publicHalf().typeId()),
            Octets.sha256("id(name:text:nogate,born:date:pin,points:int,ok:bool)".getBytes(UTF_8)),
            new byte[] {0, 0b1010});
    assertThat(ID.request("points", "name").context()).isEqualTo(expected);
    assertThat(ID.request("name").isPlain()).isTrue();
  }

  @Test
  void everyClauseChangesTheContext() {
    List<Request> requests =
        List.of(
            ID.request(),
            BOTH,
            CLUB.request().and(ID.request()),
            BOTH.unrevoked(),
            BOTH.pseudonym("a"),
            BOTH.pseudonym("b"),
            Request.ofPseudonym("a"),
            BOTH.where("points=3"),
            BOTH.where("level=3"),
            BOTH.where("points<=3"),
            BOTH.where("points>=3"),
            BOTH.where("points>3"),
            BOTH.where("points=level"),
            BOTH.inspect("points", COURT, "a"),
            BOTH.inspect("points", COURT, "b"),
            BOTH.inspect("level", COURT, "a"),
            TOKEN.request(),
            TOKEN.request().commit("zone"));
    assertThat(requests).doesNotHaveDuplicates();
    assertThat(requests.stream().filter(Request::isPlain))
        .containsExactly(ID.request(), TOKEN.request());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  born <= 2008-12-25 ",
        "'born<=2008-12-25'",
        "\"born\" <= \"2008-12-25\"",
        "“born ≤ 2008-12-25”",
        "id.born\u00A0<=\u00A0'2008-12-25'",
        "born<2008-12-26"
      })
  void readsAConditionHoweverItIsTyped(String typed) {
    assertThat(BOTH.where(typed)).isEqualTo(BOTH.where("born<=2008-12-25"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          id.name == the club.v2.name | id.name = the club.v2.name
          id.name = 'level'           | id.name = 'level'
          id.name = " a<=b "          | id.name = ' a<=b '
          id.name = O'Neill           | id.name = 'O'Neill'
          "id.name = 'x y'"           | id.name = 'x y'
          id.name = ''                | id.name = ''
          ok = yes                    | id.ok = true
          """)
  void tellsTextFromAttributes(String typed, String understood) {
    assertThat(BOTH.where(typed).toString()).endsWith("; " + understood);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          born                         | not a condition
          points != 3                  | not a condition
          points =< 3                  | not a condition
          id.name =                    | not a condition
          age >= 18                    | The request has: id.name, id.born
          name = x                     | Write id.name or the club.v2.name
          id.name = id.nmae            | Unknown attribute 'id.nmae'
          born <= 25/12/2008           | a date such as
          points < 0                   | No value meets
          points > 9223372036854775807 | No value meets
          points <= -1                 | a whole number
          id.name < x                  | Only an int or a date
          points < level               | only with =
          points = born                | cannot be equal
          points = points              | with itself
          handle = 3                   | revocation handle
          level = handle               | revocation handle
          """)
  void refusesAConditionThatCannotBe(String typed, String reason) {
    assertBad(() -> BOTH.where(typed), reason);
  }

  @Test
  void refusesClausesThatCannotGoTogether() {
    assertBad(() -> BOTH.and(ID.request("name")), "asked for twice");
    assertBad(() -> BOTH.and(TOKEN.request()), "cannot mix");
    assertBad(
        () -> BOTH.and(Issuer.demo(Scheme.IDEMIX_2048, TOKEN.type()).request()), "cannot mix");
    assertBad(() -> ID.request("points").where("points>1"), "is disclosed");
    assertBad(() -> ID.request("points").inspect("points", COURT, "why"), "is disclosed");
    assertBad(() -> CLUB.request("handle"), "revocation handle");
    assertBad(() -> BOTH.inspect("handle", COURT, "why"), "revocation handle");
    assertBad(() -> BOTH.inspect("level", COURT, " "), "needs a purpose");
    assertBad(() -> ID.request().unrevoked(), "revocable type");
    assertBad(() -> BOTH.pseudonym("a").pseudonym("b"), "one pseudonym");
    assertBad(() -> BOTH.pseudonym(""), "1 to 128 bytes");
    assertBad(() -> BOTH.pseudonym("é".repeat(64) + "x"), "1 to 128 bytes");
    assertBad(() -> BOTH.commit("level"), "has no commitments. Use uprove-p256");
    assertBad(() -> TOKEN.request().where("zone=1"), "has no conditions on hidden attributes");
    assertBad(() -> TOKEN.request().pseudonym("a"), "Device-protected");
    assertBad(() -> Request.ofPseudonym("a").where("zone=1"), "has no credential");
    assertBad(BOTH::issuer, "one credential, not 2");
  }

  @Test
  void checksRevocationUnlessToldNotTo() {
    assertThat(CLUB.request()).isEqualTo(CLUB.request().unrevoked());
    assertThat(CLUB.request().allowRevoked().isPlain()).isTrue();
    assertThat(ID.request().allowRevoked()).isEqualTo(ID.request());
    assertThat(ID.request().allowRevoked().and(CLUB.request()).toString())
        .contains("the club.v2 is not revoked");
  }

  @Test
  void refusesTwoTypesThatOneCredentialCouldAnswer(@TempDir Path temp) throws IOException {
    ID.save(temp);
    Files.delete(temp.resolve("issuer.json"));
    Function<String, Request> imported =
        name ->
            Issuer.importIrma(
                    CredentialType.parse(name, name + ":int"),
                    temp.resolve("public-key.xml"),
                    temp.resolve("private-key.xml"))
                .request();
    assertBad(() -> imported.apply("a").and(imported.apply("b")), "'b' has the key of another");
  }

  @Test
  void statesLongTextInFull() {
    String text = "a".repeat(127) + "z";
    assertThat(ID.request().where("name=" + text).pseudonym(text).clauses().claims())
        .hasSize(2)
        .allMatch(claim -> claim.endsWith("'" + text + "'"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"born", "x' = 'y", "'", "\"", "a ≤ b", " ", "a\nb", "id.points"})
  void takesQuotedTextExactly(String text) {
    assertThat(ID.request().where("name='" + text + "'").clauses().conditions())
        .containsExactly(
            new ConditionClause.Constant(AttributeRef.of(ID.publicHalf(), "name"), text));
  }

  @Test
  void refusesMoreThanItsLimits() {
    Request five =
        Stream.of("a", "b", "c")
            .map(name -> issuer(name, "x:int").request())
            .reduce(BOTH, Request::and);
    assertThat(five.issuers()).hasSize(5);
    assertBad(() -> five.and(issuer("d", "x:int").request()), "at most 5 credentials");
    Request many = BOTH;
    for (int i = 0; i < 16; i++) {
      many = many.where("points>=" + i);
    }
    Request sixteen = many;
    assertBad(() -> sixteen.where("level=1"), "at most 16 conditions");
    assertBad(
        () ->
            Stream.of("a", "b", "c", "d")
                .map(name -> CredentialType.parse(name, "x:int").revocable())
                .map(type -> Issuer.demo(Scheme.IDEMIX_1024, type).request())
                .reduce(Request::and)
                .orElseThrow(),
        "at most 3 unrevoked");
    Request four =
        BOTH.inspect("ok", COURT, "a")
            .inspect("ok", COURT, "b")
            .inspect("ok", COURT, "c")
            .inspect("ok", COURT, "d");
    assertBad(() -> four.inspect("ok", COURT, "e"), "at most 4 inspections");
  }

  @Test
  void knowsWhenTheCardWillWantThePin() {
    assertThat(BOTH.where("points>1").needsPin()).isFalse();
    assertThat(
            List.of(
                BOTH.where("born<2000-01-01"),
                BOTH.inspect("born", COURT, "a"),
                BOTH.unrevoked(),
                BOTH.pseudonym("a")))
        .allMatch(Request::needsPin);
  }

  @Test
  void refusesAnOfferThatCannotBe() {
    Offer offer = issuer("copy", "name:text,born:date,n:int").offer(Map.of()).after(BOTH);
    assertBad(() -> offer.carry("born", "born"), "less protected");
    assertBad(() -> offer.carry("name", "id.name"), "less protected");
    assertBad(() -> offer.carry("n", "ok"), "cannot take the bool");
    assertBad(() -> offer.carry("n", "handle"), "revocation handle");
    assertBad(() -> offer.carry("n", "points").carry("n", "level"), "already has a value");
    assertBad(offer.carry("n", "points")::begin, "No value is given for 'name'");
    assertBad(() -> offer.reference("a"), "not revocable");
    assertBad(
        () -> CLUB.offer(Map.of()).after(ID.request()).carry("handle", "points"),
        "revocation handle");
    assertBad(
        () -> CLUB.offer(Map.of()).after(ID.request("points")).carry("level", "points"),
        "is disclosed");
    assertBad(() -> CLUB.offer(Map.of("handle", 3)), "draws the revocation handle");
    assertBad(() -> CLUB.offer(Map.of()).after(TOKEN.request()), "cannot mix");
    assertBad(() -> TOKEN.offer(Map.of()), "has no issuance on a showing");
  }

  @Test
  void aPolicyFileSaysAllOfIt(@TempDir Path temp) throws IOException {
    ID.publicHalf().save(temp.resolve("keys/id"));
    CLUB.publicHalf().save(temp.resolve("club"));
    TOKEN.publicHalf().save(temp.resolve("ride"));
    COURT.save(temp.resolve("court"));
    String policy =
        """
        {"format": 1, "pseudonym": "café", "where": ["born<=2008-12-25"],
         "credentials": [{"issuer": "keys/id", "disclose": ["ok"]}, {"issuer": "club"}],
         "inspect": [{"attribute": "id.name", "inspector": "court", "purpose": "fraud"}]}
        """;
    Request rest =
        ID.request("ok")
            .and(CLUB.request())
            .where("born<=2008-12-25")
            .inspect("id.name", COURT, "fraud")
            .pseudonym("café");
    Path file = temp.resolve("policy.json");
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
      Files.writeString(file, "\uFEFF" + policy.replace("\n", "\r\n"), charset);
      assertThat(Request.read(file)).isEqualTo(rest);
    }
    assertThat(read(file, policy.replace("\"club\"", "\"club\", \"unrevoked\": false")))
        .isEqualTo(rest.allowRevoked());
    assertThat(
            read(
                file,
                "{\"format\":1,\"credentials\":[{\"issuer\":\"ride\"}],\"commit\":[\"zone\"]}"))
        .isEqualTo(TOKEN.request().commit("zone"));

    assertBad(() -> read(file, policy.replace("where", "were")), "'were' is unknown");
    assertBad(() -> read(file, policy.replace("disclose", "reveal")), "'reveal' is unknown");
    assertBad(() -> read(file, policy.replace("purpose", "reason")), "'reason' is unknown");
    assertBad(() -> read(file, policy.replace("[\"ok\"]", "\"ok\"")), "'disclose' must be a list");
    assertBad(() -> read(file, policy.replace("keys/", "")), "not an issuer folder");
    assertBad(() -> read(file, policy.replace(": 1", ": 2")), "Upgrade Veilcard");
    assertBad(() -> read(file, "{\"format\": 1}"), "asks for nothing");
  }

  private static Request read(Path file, String text) throws IOException {
    return Request.read(Files.writeString(file, text));
  }

  private static Issuer issuer(String name, String attributes) {
    return Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse(name, attributes));
  }

  static void assertBad(ThrowingCallable call, String reason) {
    assertThatThrownBy(call).isInstanceOf(BadInputException.class).hasMessageContaining(reason);
  }
}
