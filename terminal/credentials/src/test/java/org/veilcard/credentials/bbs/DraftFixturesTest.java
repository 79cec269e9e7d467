package org.veilcard.credentials.bbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/** The fixtures of the CFRG draft. What is valid must also be reproduced, byte for byte. */
class DraftFixturesTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("veilcard.root"), "../shared/vectors/bbs/bls12-381-sha-256");

  @BeforeAll
  static void requireFixtures() {
    if (!"1".equals(System.getenv("VEILCARD_FULL"))) {
      assumeTrue(Files.isDirectory(FOLDER), "The draft's fixtures are not in " + FOLDER);
    }
  }

  @Test
  void keyPair() throws IOException {
    JsonNode fixture = read("keypair.json");
    BbsSecretKey key = BbsSecretKey.derive(hex(fixture, "/keyMaterial"), hex(fixture, "/keyInfo"));
    assertThat(key.encode()).isEqualTo(hex(fixture, "/keyPair/secretKey"));
    assertThat(key.publicKey().encode()).isEqualTo(hex(fixture, "/keyPair/publicKey"));
  }

  @Test
  void generators() throws IOException {
    JsonNode fixture = read("generators.json");
    List<String> ours = BbsSuite.generators(10).stream().map(G1Point::toString).toList();
    assertThat(BbsSuite.P1.encode()).isEqualTo(hex(fixture, "/P1"));
    assertThat(ours.get(0)).isEqualTo(fixture.get("Q1").asText());
    assertThat(ours.subList(1, ours.size()))
        .isEqualTo(fixture.get("MsgGenerators").valueStream().map(JsonNode::asText).toList());
  }

  @Test
  void hashes() throws IOException {
    JsonNode hash = read("h2s.json");
    assertThat(BbsSuite.hash(new HashInput().raw(hex(hash, "/message"))))
        .isEqualTo(scalar(hash.get("scalar")));
    assertThat(read("MapMessageToScalarAsHash.json").get("cases"))
        .hasSize(10)
        .allSatisfy(
            each ->
                assertThat(BbsSuite.messageScalar(hex(each, "/message")))
                    .isEqualTo(scalar(each.get("scalar"))));
  }

  @Test
  void longExpansion() throws IOException {
    JsonNode fixture = read("mockedRng.json");
    int width = Bls12381.WIDE_BYTES;
    byte[] wide = Bls12381.expand(hex(fixture, "/seed"), hex(fixture, "/dst"), 10 * width);
    for (int i = 0; i < 10; i++) {
      assertThat(new BigInteger(1, wide, i * width, width).mod(Bls12381.ORDER))
          .isEqualTo(scalar(fixture.get("mockedScalars").get(i)));
    }
  }

  static IntStream signature() {
    return IntStream.rangeClosed(1, 10);
  }

  @ParameterizedTest
  @MethodSource
  void signature(int number) throws IOException {
    JsonNode fixture = read("signature/signature%03d.json".formatted(number));
    List<BigInteger> messages = messages(fixture);
    BbsPublicKey key = BbsPublicKey.decode(hex(fixture, "/signerKeyPair/publicKey"));
    BbsDomain domain = new BbsDomain(key, hex(fixture, "/header"), messages.size());
    boolean valid = fixture.at("/result/valid").asBoolean();

    assertThat(BbsSignature.decode(hex(fixture, "/signature")).isValid(domain, messages))
        .isEqualTo(valid);
    if (valid) {
      BbsSecretKey secret = BbsSecretKey.decode(hex(fixture, "/signerKeyPair/secretKey"));
      assertThat(BbsSignature.sign(secret, domain, messages).encode())
          .isEqualTo(hex(fixture, "/signature"));
    }
  }

  static IntStream proof() {
    return IntStream.rangeClosed(1, 15);
  }

  @ParameterizedTest
  @MethodSource
  void proof(int number) throws IOException {
    JsonNode fixture = read("proof/proof%03d.json".formatted(number));
    List<BigInteger> messages = messages(fixture);
    Map<Integer, BigInteger> disclosed = new TreeMap<>();
    fixture.get("disclosedIndexes").forEach(i -> disclosed.put(i.asInt(), messages.get(i.asInt())));
    BbsProof proof = BbsProof.decode(hex(fixture, "/proof"));
    BbsPublicKey key = BbsPublicKey.decode(hex(fixture, "/signerPublicKey"));
    BbsDomain domain =
        new BbsDomain(key, hex(fixture, "/header"), disclosed.size() + proof.mHats().size());
    byte[] presentationHeader = hex(fixture, "/presentationHeader");
    boolean valid = fixture.at("/result/valid").asBoolean();

    assertThat(proof.isValid(domain, disclosed, presentationHeader)).isEqualTo(valid);
    if (valid) {
      BbsSignature signature = BbsSignature.decode(hex(fixture, "/signature"));
      Set<Integer> indices = disclosed.keySet();
      Iterator<BigInteger> random = randomScalars(fixture.at("/trace/random_scalars"));
      BbsProof ours =
          BbsProof.generateFrom(
              domain, signature, messages, indices, presentationHeader, random::next);
      assertThat(ours.encode()).isEqualTo(hex(fixture, "/proof"));
    }
  }

  private static Iterator<BigInteger> randomScalars(JsonNode trace) {
    return Stream.concat(
            Stream.of("r1", "r2", "e_tilde", "r1_tilde", "r3_tilde").map(trace::get),
            trace.get("m_tilde_scalars").valueStream())
        .map(DraftFixturesTest::scalar)
        .iterator();
  }

  private static List<BigInteger> messages(JsonNode fixture) {
    return BbsSuite.messageScalars(
        fixture.get("messages").valueStream().map(each -> hex(each, "")).toList());
  }

  private static BigInteger scalar(JsonNode value) {
    return new BigInteger(value.asText(), 16);
  }

  private static byte[] hex(JsonNode fixture, String pointer) {
    return HexFormat.of().parseHex(fixture.requiredAt(pointer).asText());
  }

  private static JsonNode read(String name) throws IOException {
    return new ObjectMapper().readTree(FOLDER.resolve(name).toFile());
  }
}
