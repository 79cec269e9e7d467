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
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.veilcard.card.internal.Issuance;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.uprove.ShownToken;
import org.veilcard.card.internal.uprove.UProveCardScheme;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.FieldWriter;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.uprove.Element;
import org.veilcard.credentials.internal.uprove.Group;
import org.veilcard.credentials.internal.uprove.Parameters;
import org.veilcard.credentials.internal.uprove.Presentation;
import org.veilcard.credentials.internal.uprove.Token;
import org.veilcard.credentials.internal.uprove.TokenSigner;

/** Given their randomness, a card sends the values of Microsoft's lite vectors without a Device. */
class VectorTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("veilcard.root"), "..", "shared", "vectors", "u-prove");
  private static final int COUNT = 5;

  private final Properties vector = new Properties();
  private Group group;

  @CardTest({UPROVE_P256, UPROVE_2048})
  void withEveryAttributeHidden(Rig rig) throws IOException {
    reproduce(rig, "D0", false);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void withEveryAttributeDisclosed(Rig rig) throws IOException {
    reproduce(rig, "D5", false);
  }

  @CardTest({UPROVE_P256, UPROVE_2048})
  void afterDrawsThatMustBeRejected(Rig rig) throws IOException {
    reproduce(rig, "D0", true);
  }

  private void reproduce(Rig rig, String run, boolean withBadDraws) throws IOException {
    load(rig.scheme(), run);
    Parameters parameters =
        new Parameters(
            group,
            bytes("UIDp"),
            element("g0"),
            indices().mapToObj(i -> bytes("e" + i)[0] == 1).toList(),
            bytes("S"),
            false);
    TestCard card = rig.open();
    Session session = Session.of(card.asUser());
    SortedSet<Integer> disclosed = new TreeSet<>();
    List<String> draws = new ArrayList<>(List.of("alpha", "beta1", "beta2", "w0"));
    List<BigInteger> responses = new ArrayList<>(List.of(number("r0")));
    for (int i = 1; i <= COUNT; i++) {
      if (vector.containsKey("w" + i)) {
        draws.add("w" + i);
        responses.add(number("r" + i));
      } else {
        disclosed.add(i);
      }
    }
    FieldWriter randomness = new FieldWriter().bytes(new byte[withBadDraws ? 32 : 0]);
    for (String draw : draws) {
      if (withBadDraws) {
        randomness.number(group.order(), 32).number(ONE.shiftLeft(256).subtract(ONE), 32);
      }
      randomness.number(number(draw), 32);
    }
    card.simulated().machine().supplyRandom(randomness.toBytes());

    byte[] typeId = issue(session, rig.scheme(), parameters);
    byte[] challenge = new FieldWriter().lv(bytes("m")).lv(bytes("md")).toBytes();
    FieldReader reply =
        session.read(Commands.show(typeId, Definition.mask(disclosed), challenge), "proof");
    Presentation proof =
        ShownToken.read(reply, parameters, disclosed, bytes("m"), bytes("md")).presentation();
    reply.end();

    assertThat(proof.token())
        .isEqualTo(
            new Token(
                element("h"),
                element("sigmaZPrime"),
                number("sigmaCPrime"),
                number("sigmaRPrime")));
    assertThat(Bytes.number(proof.a())).isEqualTo(number("a"));
    assertThat(proof.responses()).isEqualTo(responses);
    disclosed.forEach(i -> assertThat(proof.disclosed().get(i)).isEqualTo(bytes("A" + i)));
  }

  private byte[] issue(Session session, Scheme scheme, Parameters parameters) throws IOException {
    List<byte[]> key = new ArrayList<>(List.of(Bytes.fixed(number("P"), 32)));
    parameters.generators().forEach(generator -> key.add(generator.cardBytes()));
    int text = indices().map(i -> bytes("e" + i)[0] << i).sum();
    FieldWriter fields = new FieldWriter().number(scheme.code(), 1).number(COUNT, 1);
    fields.number(text, 2).number(0, 4).bytes(Definition.fingerprint(scheme, COUNT, key));
    Definition definition =
        Definition.parse(fields.lv(new byte[0]).lv(bytes("TI")).lv(bytes("PI")).toBytes());

    Issuance issuance = new Issuance(session, definition, key);
    issuance.load(issuance.begin(1), indices().mapToObj(i -> bytes("A" + i)).toList());
    issuance.step(0, element("sigmaZ").cardBytes()).end();
    TokenSigner.Offer offer = new TokenSigner.Offer(element("sigmaA"), element("sigmaB"));
    assertThat(UProveCardScheme.blind(issuance, offer)).isEqualTo(number("sigmaC"));
    issuance.step(3, Bytes.fixed(number("sigmaR"), 32)).end();
    return definition.typeId();
  }

  private void load(Scheme scheme, String run) throws IOException {
    if (!"1".equals(System.getenv("VEILCARD_FULL"))) {
      assumeTrue(Files.isDirectory(FOLDER), "Microsoft's vectors are not in " + FOLDER);
    }
    group = scheme == UPROVE_P256 ? Group.p256() : Group.subgroup2048();
    String name =
        "testvectors_%s_%s_lite_doc.txt".formatted(scheme == UPROVE_P256 ? "EC" : "SG", run);
    try (InputStream in = Files.newInputStream(FOLDER.resolve(name))) {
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
    return group.fromCardBytes(Bytes.fixed(value, group.elementBytes()));
  }
}
