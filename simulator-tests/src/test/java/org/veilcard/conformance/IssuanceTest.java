package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;

/** The part of issuance that all schemes share. */
class IssuanceTest {
  @Tag("exhaustive")
  @CardTest({IDEMIX_1024, UPROVE_2048})
  void holdsTenAttributesAtTheOtherSizes(Rig rig) throws IOException {
    holdsTenAttributesAtTheirLongestAndShortest(rig);
  }

  @CardTest({IDEMIX_2048, UPROVE_P256})
  void holdsTenAttributesAtTheirLongestAndShortest(Rig rig) throws IOException {
    TestCard card = rig.open();
    List<String> names = IntStream.rangeClosed(1, 10).mapToObj(i -> "t" + i).toList();
    Issuer texts =
        Samples.issuer(
            rig.scheme(), CredentialType.parse("texts", String.join(":text,", names) + ":text"));
    Map<String, Object> longest = new HashMap<>();
    names.forEach(name -> longest.put(name, (name + "~".repeat(128)).substring(0, 128)));
    showsAllAndNothing(card.asUser(), texts, longest);
    // A small card has no room for two such credentials.
    card.asAdmin().remove(texts.publicHalf().typeId());

    Issuer edges =
        Samples.issuer(
            rig.scheme(),
            CredentialType.parse(
                "edges",
                "zero:int,most:int,no:bool,first:date,empty:text,nul:text,a31:text,a32:text,a33:text,wide:text"));
    showsAllAndNothing(
        card.asUser(),
        edges,
        Map.of(
            "zero",
            0L,
            "most",
            Long.MAX_VALUE,
            "no",
            false,
            "first",
            LocalDate.of(1, 1, 1),
            "empty",
            "",
            "nul",
            "\0\0",
            "a31",
            "a".repeat(31),
            "a32",
            "a".repeat(32),
            "a33",
            "a".repeat(33),
            "wide",
            "é".repeat(64)));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void holdsASingleAttribute(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(rig.scheme(), CredentialType.parse("one", "zone:int"));
    showsAllAndNothing(rig.open().asUser(), issuer, Map.of("zone", 256L));
  }

  @CardTest
  void fillsTheLowestFreeOfEightSlotsAndStoresASharedKeyOnce(Rig rig) throws IOException {
    TestCard card = rig.open();
    List<Issuer> issuers =
        IntStream.range(0, 9)
            .mapToObj(i -> Samples.issuer(rig.scheme(), Samples.type("type" + i)))
            .toList();
    Card session = card.asUser();
    List<Long> free = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      free.add(session.status().value().freeBytes());
      session.issue(issuers.get(i), Samples.valuesWith("zone", i));
    }
    assertThat(free.get(1) - free.get(2)).isLessThan(free.get(0) - free.get(1) - 1000);
    CardState full = card.state();
    assertThat(Expect.refusal(StatusWord.FULL, () -> card.asUser().issue(issuers.get(8), VALUES)))
        .hasMessageContaining("full");
    assertThat(card.state()).isEqualTo(full);

    card.asUser().issue(issuers.get(5), Samples.valuesWith("zone", 55));
    card.asAdmin().remove(issuers.get(0).publicHalf().typeId());
    card.asAdmin().remove(issuers.get(3).publicHalf().typeId());
    card.asUser().issue(issuers.get(8), VALUES);
    assertThat(card.state().credentials())
        .extracting(StoredCredential::name)
        .containsExactly("type8", "type1", "type2", "type4", "type5", "type6", "type7");
    assertThat(card.connect().show(issuers.get(5).request("zone")).attributes())
        .containsEntry("zone", 55L);
    assertThat(card.connect().show(issuers.get(7).request("zone")).attributes())
        .containsEntry("zone", 7L);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void badValuesNeverReachTheCard(Rig rig) throws IOException {
    Wiretap tap = new Wiretap(rig.open());
    Card card = Card.connect(tap);
    tap.exchanges().clear();
    assertThatThrownBy(() -> card.issue(rig.issuer(), Samples.valuesWith("colour", 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("colour");
    assertThatThrownBy(() -> card.issue(rig.issuer(), Samples.valuesWith("name", "x".repeat(129))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("too long");
    assertThatThrownBy(() -> card.issue(rig.issuer(), Map.of("zone", 1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("born");
    assertThat(tap.exchanges()).isEmpty();
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void refusesADefinitionThatBreaksTheRules(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    byte[] good = rig.issuer().publicHalf().definition().bytes();
    Expect.status(
        StatusWord.WRONG_LENGTH,
        card,
        Commands.issueBegin(1, Arrays.copyOf(good, good.length - 1)));
    Expect.status(
        StatusWord.WRONG_LENGTH,
        card,
        Commands.issueBegin(1, Arrays.copyOf(good, good.length + 1)));
    for (int scheme : new int[] {0, 8, 9, 33, 0xFF}) {
      Expect.status(StatusWord.UNSUPPORTED, card, begin(scheme, 5, 0, 0, 0, 0, 0, 0));
    }
    int scheme = rig.scheme().code();
    Expect.status(StatusWord.OK, card, begin(scheme, 10, 0x7FE, 0x002, 0x7FD, 120, 0, 0));
    for (WireCommand bad :
        List.of(
            begin(scheme, 0, 0, 0, 0, 0, 0, 0),
            begin(scheme, rig.scheme().mostAttributes() + 1, 0, 0, 0, 0, 0, 0),
            begin(scheme, 0x85, 0, 0, 0, 0, 0, 0),
            begin(scheme, 5, 0x40, 0, 0, 0, 0, 0),
            begin(scheme, 5, 0, 0x8000, 0, 0, 0, 0),
            begin(scheme, 5, 0, 0, 0x41, 0, 0, 0),
            begin(scheme, 5, 0, 1, 0, 0, 0, 0),
            begin(scheme, 5, 0, 4, 5, 0, 0, 0),
            begin(scheme, 5, 0, 0, 0, 121, 0, 0),
            begin(scheme, 5, 0, 0, 0, 0, 49, 0),
            begin(scheme, 5, 0, 0, 0, 0, 0, 33))) {
      Expect.status(StatusWord.MALFORMED, card, bad);
    }
    int informed = rig.scheme().has(Capability.TOKENS) ? StatusWord.OK : StatusWord.MALFORMED;
    Expect.status(informed, card, begin(scheme, 5, 0, 0, 0, 0, 48, 0));
    Expect.status(informed, card, begin(scheme, 5, 0, 0, 0, 0, 0, 32));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void takesItsCommandsInOrderOrAbandonsTheIssuance(Rig rig) throws IOException {
    TestCard card = rig.open();
    CardState empty = card.state();
    List<WireCommand> opening = opening(rig);
    int values = opening.size() - 1;
    WireCommand step = Instruction.ISSUE_STEP.with(0);
    for (int sent = 1; sent <= opening.size(); sent++) {
      WireCommand next = sent < opening.size() ? opening.get(sent) : step;
      List<WireCommand> strays =
          List.of(
              opening.get(sent == 1 ? 2 : 1),
              Instruction.ISSUE_STEP.with(1),
              sent == values ? step : opening.get(values));
      for (WireCommand stray : strays) {
        Card session = send(card, opening.subList(0, sent));
        Expect.status(StatusWord.WRONG_STATE, session, stray);
        Expect.status(StatusWord.WRONG_STATE, session, next);
      }
      Card session = send(card, opening.subList(0, sent));
      session.list();
      Expect.status(StatusWord.WRONG_STATE, session, next);
    }
    assertThat(card.state()).isEqualTo(empty);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void refusesAKeyThatIsNotTheDefinitions(Rig rig) throws IOException {
    TestCard card = rig.open();
    List<WireCommand> opening = opening(rig);
    int last = opening.size() - 2;
    WireCommand other = opening.get(last).withData(opening.get(last - 1).data());
    Expect.status(StatusWord.MALFORMED, send(card, opening.subList(0, last)), other);
    Expect.status(
        StatusWord.WRONG_LENGTH,
        send(card, opening.subList(0, last)),
        other.withData(new byte[63]));
    assertThat(Expect.status(StatusWord.OK, card.asUser(), opening.get(0)))
        .as("key needed")
        .startsWith(1);
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void checksEachValue(Rig rig) throws IOException {
    TestCard card = rig.open();
    List<WireCommand> opening = opening(rig);
    List<WireCommand> beforeValues = opening.subList(0, opening.size() - 1);
    Map<String, Integer> cases =
        Map.of(
            "0201",
            StatusWord.WRONG_LENGTH,
            "0101".repeat(6),
            StatusWord.WRONG_LENGTH,
            "09" + "01".repeat(9),
            StatusWord.MALFORMED,
            "0101".repeat(3) + "82" + "01".repeat(130),
            StatusWord.MALFORMED,
            "020001",
            StatusWord.MALFORMED,
            "08" + "FF".repeat(8) + "0000" + "81" + "01".repeat(129),
            StatusWord.OK);
    for (Map.Entry<String, Integer> each : cases.entrySet()) {
      WireCommand values = Instruction.ISSUE_VALUES.with(0, HexFormat.of().parseHex(each.getKey()));
      Expect.status(each.getValue(), send(card, beforeValues), values);
    }
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void anIssuanceTornAtAnyApduCanBeRunAgain(Rig rig) throws IOException {
    TestCard card = rig.open();
    CardState empty = card.state();
    Batch batch = Batch.of(1);
    Wiretap tap = new Wiretap(card);
    for (int responses = 0; card.state().equals(empty); responses++) {
      tap.tearAfter(Integer.MAX_VALUE);
      Card session = Card.connect(tap);
      session.verifyPin(PIN);
      tap.tearAfter(responses);
      assertThatThrownBy(() -> session.issue(rig.issuer(), VALUES, batch, step -> {}))
          .hasMessageContaining("left the field");
    }
    CardState issued = card.state();
    assertThat(issued.values()).containsExactly(VALUES);
    card.asUser().issue(rig.issuer(), VALUES, batch, step -> {});
    assertThat(card.state()).isEqualTo(issued);
  }

  @CardTest(UPROVE_P256)
  void anInterruptedBatchIsFinishedAndNotDeliveredTwice(Rig rig) throws IOException {
    TestCard card = rig.operator();
    Batch batch = Batch.of(4);
    Wiretap tap = new Wiretap(card);
    Card desk = Card.connect(tap);
    desk.openDesk(Samples.desk(), Samples.DESK_SECRET);
    assertThatThrownBy(() -> desk.issue(rig.issuer(), VALUES, batch, step -> tap.tearAfter(1)))
        .isInstanceOf(IOException.class);

    Card again = card.asUser();
    assertThat(again.delivered(rig.issuer().publicHalf(), batch).value()).isEqualTo(1);
    assertThat(again.issue(rig.issuer(), VALUES, batch, step -> {}).value()).isEqualTo(3);
    assertThat(again.issue(rig.issuer(), VALUES, batch, step -> {}).value()).isZero();
    assertThat(again.delivered(rig.issuer().publicHalf(), Batch.of(4)).value()).isZero();
    assertThat(again.list().value().get(0).tokens()).isEqualTo(4);
    Expect.refusal(
        StatusWord.OTHER_VALUES, () -> again.issue(rig.issuer(), Samples.valuesWith("zone", 3)));
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.asDesk().issue(rig.issuer(), VALUES));
  }

  private static void showsAllAndNothing(Card card, Issuer issuer, Map<String, Object> values)
      throws IOException {
    Samples.issue(card, issuer, values, 4);
    Request all = Request.of(issuer.publicHalf(), values.keySet());
    for (Request request : List.of(all, issuer.request())) {
      Map<String, Object> expected = request.equals(all) ? values : Map.of();
      assertThat(card.show(request).attributes()).isEqualTo(expected);
      Samples.prepare(card, request, 1);
      assertThat(card.show(request).attributes()).isEqualTo(expected);
    }
  }

  /** ISSUE BEGIN, each ISSUE KEY, and ISSUE VALUES. */
  private static List<WireCommand> opening(Rig rig) {
    PublicIssuer issuer = rig.issuer().publicHalf();
    List<WireCommand> commands = new ArrayList<>();
    commands.add(Commands.issueBegin(1, issuer.definition().bytes()));
    for (byte[] element : issuer.verifyingKey().elements()) {
      commands.add(Instruction.ISSUE_KEY.with(commands.size() - 1, element));
    }
    commands.addAll(
        Commands.issueValues(AttributeValues.encode(rig.scheme(), Samples.PASS, VALUES)));
    return commands;
  }

  private static Card send(TestCard card, List<WireCommand> commands) throws IOException {
    Card session = card.asUser();
    for (WireCommand command : commands) {
      Expect.status(StatusWord.OK, session, command);
    }
    return session;
  }

  private static WireCommand begin(
      int scheme, int count, int text, int guarded, int gate, int label, int ti, int pi) {
    FieldWriter definition =
        new FieldWriter()
            .number(scheme, 1)
            .number(count, 1)
            .number(text, 2)
            .number(guarded, 2)
            .number(gate, 2)
            .bytes(new byte[32]);
    return Commands.issueBegin(
        1, definition.lv(new byte[label]).lv(new byte[ti]).lv(new byte[pi]).toBytes());
  }
}
