package org.veilcard.conformance.uprove;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableSet;
import java.util.Properties;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.uprove.ShownToken;
import org.veilcard.card.uprove.UProveDriver;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.IssuerParameters;
import org.veilcard.credentials.uprove.Presentation;
import org.veilcard.credentials.uprove.PresentationVerifier;
import org.veilcard.credentials.uprove.PrimeOrderGroup;
import org.veilcard.credentials.uprove.Statements;
import org.veilcard.credentials.uprove.Token;
import org.veilcard.credentials.uprove.TokenSigner;

/** Given their randomness, a card sends the values of Microsoft's vectors. */
class VectorTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("veilcard.root"), "..", "shared", "vectors", "u-prove");
  private static final BigInteger DEVICE_BLINDING = ONE.shiftLeft(254).add(ONE);
  private static final int COUNT = 5;

  private final Properties vector = new Properties();
  private PrimeOrderGroup group;

  @CardTest({UPROVE_P256, UPROVE_2048})
  void withEveryAttributeHidden(Rig rig) throws IOException {
    reproduce(rig, "D0_lite", false);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void withEveryAttributeDisclosed(Rig rig) throws IOException {
    reproduce(rig, "D5_lite", false);
    reproduce(rig, "D5", false);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void afterDrawsThatMustBeRejected(Rig rig) throws IOException {
    reproduce(rig, "D0_lite", true);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void withADevice(Rig rig) throws IOException {
    for (String run : List.of("Device_D0_lite", "Device_D5_lite", "Device_D5")) {
      reproduce(rig, run, false);
    }
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void withADevicesPseudonymAndACommitment(Rig rig) throws IOException {
    Presentation proof = reproduce(rig, "Device_D0", false);

    assertThat(proof.pseudonym().value()).isEqualTo(element("Ps"));
    assertThat(Octets.number(proof.pseudonym().a())).isEqualTo(number("ap"));
    assertThat(proof.commitments().get(1).response()).isEqualTo(number("tildeR1"));
  }

  /** This run's pseudonym is on an attribute. Without it, the challenge and responses differ. */
  @CardTest({UPROVE_P256, UPROVE_2048})
  void withACommitmentAsFarAsTheChallenge(Rig rig) throws IOException {
    Presentation proof = show(rig, "D0", false);

    assertThat(proof.commitments()).containsOnlyKeys(1);
  }

  private Presentation reproduce(Rig rig, String run, boolean withBadDraws) throws IOException {
    Presentation proof = show(rig, run, withBadDraws);
    assertThat(proof.responses())
        .isEqualTo(present("r0", "r1", "r2", "r3", "r4", "r5", "rd").map(this::number).toList());
    return proof;
  }

  /** Issues and shows, and compares all that precedes the challenge but the pseudonym. */
  private Presentation show(Rig rig, String run, boolean withBadDraws) throws IOException {
    load(rig.scheme(), run);
    boolean device = vector.containsKey("xd");
    boolean commits = vector.containsKey("C");
    IssuerParameters parameters =
        new IssuerParameters(
            group,
            bytes("UIDp"),
            element("g0"),
            indices().mapToObj(i -> bytes("e" + i)[0] == 1).toList(),
            bytes("S"),
            device);
    TestCard card = device || commits ? Devices.capable(rig.open()) : rig.open();
    CardSession session = card.asUser().session();
    card.simulated().machine().supplyRandom(randomness(withBadDraws));
    byte[] typeId = issue(session, rig.scheme(), parameters);

    NavigableSet<Integer> disclosed = new TreeSet<>();
    indices().filter(i -> !vector.containsKey("w" + i)).forEach(disclosed::add);
    int mask = TypeDefinition.mask(disclosed);
    byte[] challenge = new FieldWriter().lv(bytes("m")).lv(bytes("md")).toBytes();
    Statements asked =
        commits ? new Statements(device ? bytes("s") : new byte[0], List.of(1)) : Statements.NONE;
    FieldReader reply =
        session.read(
            commits
                ? UProveDriver.showCommand(typeId, mask, asked, group, challenge)
                : Commands.show(typeId, mask, challenge),
            "proof");
    Presentation proof =
        ShownToken.read(reply, parameters, disclosed, asked, bytes("m"), bytes("md"))
            .presentation();
    reply.end();

    assertThat(proof.token())
        .isEqualTo(
            new Token(
                element("h"),
                element("sigmaZPrime"),
                number("sigmaCPrime"),
                number("sigmaRPrime")));
    assertThat(Octets.number(proof.a())).isEqualTo(number("a"));
    disclosed.forEach(i -> assertThat(proof.disclosed().get(i)).isEqualTo(bytes("A" + i)));
    if (commits) {
      assertThat(proof.commitments().get(1).value()).isEqualTo(element("tildeC1"));
      assertThat(Octets.number(proof.commitments().get(1).a())).isEqualTo(number("tildeA1"));
    }
    PresentationVerifier verifier = new PresentationVerifier(parameters, bytes("TI"), bytes("PI"));
    assertThat(verifier.fault(proof, bytes("m"), bytes("md"))).isEmpty();
    return proof;
  }

  /** The card's draws, in its order. The vectors split w_d between prover and Device. */
  private byte[] randomness(boolean withBadDraws) {
    List<BigInteger> draws = new ArrayList<>();
    if (vector.containsKey("xd")) {
      BigInteger maskOfTheKeysProof = ONE.shiftLeft(255);
      draws.addAll(List.of(number("xd"), maskOfTheKeysProof, DEVICE_BLINDING, maskOfTheKeysProof));
    }
    present("alpha", "beta1", "beta2", "w0", "w1", "w2", "w3", "w4", "w5")
        .forEach(field -> draws.add(number(field)));
    if (vector.containsKey("xd")) {
      draws.add(number("wd").add(number("wdPrime")).mod(group.order()));
    }
    present("tildeO1", "tildeW1").forEach(field -> draws.add(number(field)));

    FieldWriter randomness = new FieldWriter().bytes(new byte[withBadDraws ? 32 : 0]);
    for (BigInteger draw : draws) {
      if (withBadDraws) {
        randomness.number(group.order(), 32).number(ONE.shiftLeft(256).subtract(ONE), 32);
      }
      randomness.number(draw, 32);
    }
    return randomness.toBytes();
  }

  private Stream<String> present(String... fields) {
    return Stream.of(fields).filter(vector::containsKey);
  }

  private byte[] issue(CardSession session, Scheme scheme, IssuerParameters parameters)
      throws IOException {
    List<byte[]> key = new ArrayList<>(List.of(Octets.fixed(number("P"), 32)));
    parameters.generators().forEach(generator -> key.add(generator.cardBytes()));
    int text = indices().map(i -> bytes("e" + i)[0] << i).sum() + (parameters.hasDevice() ? 1 : 0);
    FieldWriter fields = new FieldWriter().number(scheme.code(), 1).number(COUNT, 1);
    fields.number(text, 2).number(0, 4).bytes(TypeDefinition.fingerprint(scheme, COUNT, key));
    TypeDefinition definition =
        TypeDefinition.parse(fields.lv(new byte[0]).lv(bytes("TI")).lv(bytes("PI")).toBytes());

    IssuanceCommands issuance = new IssuanceCommands(session, definition, key);
    issuance.load(issuance.begin(1), indices().mapToObj(i -> bytes("A" + i)).toList());
    BigInteger t = parameters.hasDevice() ? DEVICE_BLINDING : BigInteger.ZERO;
    if (parameters.hasDevice()) {
      assertThat(UProveDriver.introduce(issuance, group, new byte[32]).key())
          .isEqualTo(element("hd").times(group.generator().pow(t)));
    }
    issuance.step(0, element("sigmaZ").times(element("g0").pow(t)).cardBytes()).end();
    TokenSigner.Offer offer =
        new TokenSigner.Offer(element("sigmaA"), element("sigmaB").times(element("sigmaA").pow(t)));
    assertThat(UProveDriver.blind(issuance, offer)).isEqualTo(number("sigmaC"));
    issuance.step(3, Octets.fixed(number("sigmaR"), 32)).end();
    return definition.typeId();
  }

  private void load(Scheme scheme, String run) throws IOException {
    if (!"1".equals(System.getenv("VEILCARD_FULL"))) {
      assumeTrue(Files.isDirectory(FOLDER), "Microsoft's vectors are not in " + FOLDER);
    }
    group = scheme == UPROVE_P256 ? PrimeOrderGroup.p256() : PrimeOrderGroup.subgroup2048();
    String name = "testvectors_%s_%s_doc.txt".formatted(scheme == UPROVE_P256 ? "EC" : "SG", run);
    try (InputStream in = Files.newInputStream(FOLDER.resolve(name))) {
      vector.clear();
      vector.load(in);
    }
  }

  private static IntStream indices() {
    return IntStream.rangeClosed(1, COUNT);
  }

  private byte[] bytes(String field) {
    return HexFormat.of().parseHex(vector.getProperty(field));
  }

  private BigInteger number(String field) {
    return new BigInteger(vector.getProperty(field), 16);
  }

  private Element element(String field) {
    BigInteger value =
        vector.containsKey(field)
            ? number(field)
            : number(field + ".x").shiftLeft(256).or(number(field + ".y"));
    return group.fromCardBytes(Octets.fixed(value, group.elementBytes()));
  }
}
