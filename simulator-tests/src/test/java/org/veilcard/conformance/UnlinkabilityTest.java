package org.veilcard.conformance;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.conformance.fixture.Samples.WRONG_PIN;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.Exchange;
import org.veilcard.card.GateSession;
import org.veilcard.card.LossCode;
import org.veilcard.card.Transport;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.DisclosureProof;
import org.veilcard.credentials.idemix.IdemixParameters;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.simulator.meter.WorkTally;

/** Two cards that disclose the same values, and differ in all else, look alike to an observer. */
class UnlinkabilityTest {
  private static final int ROUNDS = 12;
  private static final int WINDOW = 12;

  /** What an observer sees of one operation besides its random-looking fields. */
  private record Outline(List<String> lengthsAndStatuses, Map<String, Long> counts) {}

  private interface Visit {
    Proof run(Transport link, long round) throws IOException;
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void aStrangerSeesTheSameOfBoth(Rig rig) throws IOException {
    List<Outline> outlines = new ArrayList<>();
    List<List<String>> fixedReplies = new ArrayList<>();
    for (TestCard card : twoCards(rig)) {
      WorkTally tally = new WorkTally();
      card.simulated().observe(tally);
      Wiretap tap = new Wiretap(card);
      CardSession session = Card.connect(tap).session();
      session.exchange(Instruction.DESCRIBE.with(0));
      session.exchange(Commands.listEntry(0));
      session.exchange(Commands.verify(Commands.USER_PIN, WRONG_PIN));
      session.exchange(ShowCommands.showCommand(rig.request("zone"), new byte[16]));
      fixedReplies.add(
          tap.exchanges().stream().map(each -> HexFormat.of().formatHex(each.response())).toList());
      for (int role = 0; role <= 4; role++) {
        session.exchange(Instruction.OPEN_CHANNEL.with(role, new byte[16]));
        session.exchange(new WireCommand(0x8C, 0x16, 0, 0, new byte[13]));
      }
      outlines.add(outline(tap, tally));
    }
    assertThat(fixedReplies.get(0)).isEqualTo(fixedReplies.get(1));
    assertThat(outlines.get(0)).isEqualTo(outlines.get(1));
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void tapsHaveTheSameLengthsStatusesAndOperationCounts(Rig rig) throws IOException {
    Request request = rig.request("zone", "student");
    compare(
        rig,
        request,
        true,
        (link, round) -> {
          EntryRequest entry =
              new EntryRequest(
                  nonce(),
                  Samples.GATE,
                  Samples.STATION,
                  NOON + 3600 * round,
                  List.of(new EntryRequest.TransferTerm(request, NOON + 3600 * round - 60, 1)),
                  List.of(request));
          GateSession gate = GateSession.open(link, Samples.desk().gateKeys());
          return Samples.admit(gate, entry).proof();
        });
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void soDoFreshShowings(Rig rig) throws IOException {
    Request request = rig.request("zone");
    compare(
        rig,
        request,
        false,
        (link, round) -> {
          Card card = Card.connect(link);
          card.openGate(Samples.desk().gateKeys());
          byte[] nonce = nonce();
          return ShowCommands.readAnswer(
                  request,
                  nonce,
                  card.session().read(ShowCommands.showCommand(request, nonce), "proof"))
              .proof();
        });
  }

  @CardTest({IDEMIX_1024, UPROVE_P256, BBS})
  void noRunOfBytesRecursInShowingsOrIssuancesOfTwoCards(Rig rig) throws IOException {
    Request request = rig.request();
    Set<BigInteger> seen = new HashSet<>();
    for (TestCard card : List.of(rig.open(), rig.open())) {
      Card session = card.asUser();
      Batch batch = Batch.of(rig.scheme().has(Capability.TOKENS) ? ROUNDS : 1);
      for (Exchange exchange :
          session.issue(rig.issuer(), VALUES, batch, step -> {}).transcript().exchanges()) {
        seen.addAll(windows(exchange.command()));
        assertThat(Collections.disjoint(seen, windows(exchange.response())))
            .as("the card's part of issuance is new")
            .isTrue();
        seen.addAll(windows(exchange.response()));
      }
      Samples.prepare(session, request, ROUNDS / 2);
      for (int round = 0; round < ROUNDS; round++) {
        // The worst case: a verifier that never changes its nonce, and a card that restarts.
        card.simulated().reset();
        Set<BigInteger> reply =
            windows(card.connect().session().call(ShowCommands.showCommand(request, new byte[16])));
        assertThat(Collections.disjoint(seen, reply)).as("showing " + round + " is new").isTrue();
        seen.addAll(reply);
      }
    }
  }

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void everyMaskHasItsFullLength(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).asUser();
    Request request = rig.request("zone", "born", "name", "note");
    IdemixParameters sizes = IdemixParameters.of(rig.scheme());
    Samples.prepare(card, request, 6);
    for (String kind : List.of("prepared", "fresh")) {
      List<DisclosureProof> proofs = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        proofs.add(idemix(card.show(request).proof()));
      }
      Map<Function<DisclosureProof, BigInteger>, Integer> secretBits =
          Map.of(
              DisclosureProof::eHat,
              120,
              DisclosureProof::vHat,
              sizes.vBits(),
              proof -> proof.hidden().get(0),
              256,
              proof -> proof.hidden().get(3),
              256);
      // Six uniform masks all lack their top five bits with probability 2^-30.
      secretBits.forEach(
          (response, bits) ->
              assertThat(
                      proofs.stream()
                          .map(response)
                          .mapToInt(BigInteger::bitLength)
                          .max()
                          .orElseThrow())
                  .as(kind + " response for a secret of " + bits + " bits")
                  .isBetween(sizes.maskBits(bits) - 4, sizes.maskBits(bits) + 1));
    }
  }

  /** Outlines may differ only where the challenge hash takes public numbers of other lengths. */
  private static void compare(Rig rig, Request request, boolean prepared, Visit visit)
      throws IOException {
    Map<List<Integer>, Outline> byLengths = new HashMap<>();
    List<Set<List<Integer>>> lengthsOfEachCard = new ArrayList<>();
    for (TestCard card : twoCards(rig)) {
      // Each tap takes the first card's last prepared showing, and leaves the second card three.
      int reserve = 3 * lengthsOfEachCard.size();
      if (prepared) {
        Samples.prepare(card.asDesk(), request, 1 + reserve);
      }
      Set<List<Integer>> met = new HashSet<>();
      // A card's very first entry has no earlier one to compare with, which no later gate sees.
      visit.run(card.transport(), 0);
      for (int round = 1; round <= ROUNDS; round++) {
        if (prepared) {
          Samples.prepare(card.asDesk(), request, 1);
        }
        WorkTally tally = new WorkTally();
        card.simulated().observe(tally);
        Wiretap tap = new Wiretap(card);
        Proof shown = visit.run(tap, round);
        // BBS hashes fixed lengths, but draws again when a random number is not below its order.
        List<Integer> lengths =
            rig.scheme() == BBS
                ? List.of(tally.counts().get("random_call").intValue())
                : hashedLengths(request, shown);
        Outline outline = outline(tap, tally);
        assertThat(outline)
            .as("round " + round + " of card " + lengthsOfEachCard.size())
            .usingRecursiveComparison()
            .isEqualTo(byLengths.computeIfAbsent(lengths, unused -> outline));
        met.add(lengths);
      }
      lengthsOfEachCard.add(met);
    }
    assertThat(lengthsOfEachCard.get(0))
        .as("showings to compare")
        .containsAnyElementsOf(lengthsOfEachCard.get(1));
    assertThat(byLengths.values().stream().map(Outline::lengthsAndStatuses).distinct()).hasSize(1);
  }

  /** The second has another slot, other neighbours, other hidden values and more tokens. */
  private static List<TestCard> twoCards(Rig rig) throws IOException {
    TestCard first = rig.operatorWithPass(ROUNDS + 1);
    TestCard second = rig.operator();
    Card desk = second.asDesk();
    Issuer neighbour = Samples.issuer(IDEMIX_1024, CredentialType.parse("library", "member:bool"));
    desk.issue(neighbour, Map.of("member", true));
    Samples.prepare(desk, neighbour.request(), 2);
    Map<String, Object> values = new HashMap<>(VALUES);
    values.putAll(Map.of("born", LocalDate.of(1, 1, 1), "name", "N".repeat(128), "note", ""));
    Samples.issue(desk, rig.issuer(), values, ROUNDS + 6);
    second.asHolder().setLossCode(LossCode.generate());
    return List.of(first, second);
  }

  private static Outline outline(Wiretap tap, WorkTally tally) {
    List<String> shapes = new ArrayList<>();
    for (Exchange exchange : tap.exchanges()) {
      byte[] response = exchange.response();
      shapes.add(
          response.length
              + ":"
              + HexFormat.of().formatHex(response, response.length - 2, response.length));
    }
    Map<String, Long> counts = new HashMap<>(tally.counts());
    // A sanitizer adds blocks of its own to the C code, and takes them by address.
    if (System.getProperty("veilcard.multos.cc", "").contains("-fsanitize")) {
      counts.remove("basic_block");
    }
    return new Outline(shapes, counts);
  }

  /** The lengths of a token's c' and r', or of Idemix's A' and Z~, which anyone can compute. */
  private static List<Integer> hashedLengths(Request request, Proof shown) {
    if (shown.scheme().has(Capability.TOKENS)) {
      JsonNode token = part(shown).get("upt");
      return List.of(token.get("sCp").asText().length(), token.get("sRp").asText().length());
    }
    List<BigInteger> key =
        request.issuer().verifyingKey().elements().stream().map(Octets::number).toList();
    BigInteger n = key.get(0);
    DisclosureProof proof = idemix(shown);
    BigInteger c = proof.c();
    Map<BigInteger, BigInteger> powers = new HashMap<>();
    powers.put(
        proof.aPrime(), c.multiply(IdemixParameters.of(shown.scheme()).eFloor()).add(proof.eHat()));
    powers.put(key.get(1), c.negate());
    powers.put(key.get(2), proof.vHat());
    proof.hidden().forEach((i, response) -> powers.put(key.get(3 + i), response));
    proof.disclosed().forEach((i, value) -> powers.put(key.get(3 + i), c.multiply(value)));
    BigInteger zTilde =
        powers.entrySet().stream()
            .map(power -> power.getKey().modPow(power.getValue(), n))
            .reduce(ONE, (a, b) -> a.multiply(b).mod(n));
    return Stream.of(proof.aPrime(), zTilde)
        .flatMap(number -> Stream.of(number.toByteArray().length, Octets.minimal(number).length))
        .toList();
  }

  private static DisclosureProof idemix(Proof proof) {
    return DisclosureProof.fromJson(part(proof));
  }

  private static JsonNode part(Proof proof) {
    return Json.parse(proof.toJson()).get("proofs").get(0);
  }

  /** A random nonce whose DER encoding always has the same length. */
  private static byte[] nonce() {
    byte[] nonce = Aes.randomBlock();
    nonce[0] = 0x40;
    return nonce;
  }

  private static Set<BigInteger> windows(byte[] data) {
    return IntStream.rangeClosed(0, data.length - WINDOW)
        .mapToObj(start -> new BigInteger(1, data, start, WINDOW))
        .collect(Collectors.toSet());
  }
}
