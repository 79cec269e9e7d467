package org.veilcard.conformance.bbs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.veilcard.credentials.Scheme.BBS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.veilcard.bench.peers.PeerProgram;
import org.veilcard.card.Card;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;

/**
 * zkryptium, an independent implementation of the draft, judges the card's proofs from nothing but
 * the entry in a proof file. Its first build takes a minute or two.
 */
@Tag("exhaustive")
class ZkryptiumTest {
  private static final Path ROOT = Path.of(System.getProperty("veilcard.root"));

  private static PeerProgram zkryptium;

  @BeforeAll
  static void start() throws IOException, InterruptedException {
    boolean required = "1".equals(System.getenv("VEILCARD_FULL"));
    Process cargo;
    try {
      cargo =
          new ProcessBuilder(
                  "cargo",
                  "build",
                  "--quiet",
                  "--release",
                  "--locked",
                  "--target-dir=build/zkryptium",
                  "--manifest-path=simulator-tests/zkryptium/Cargo.toml")
              .directory(ROOT.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      assumeTrue(required, "zkryptium needs Cargo, which is not installed");
      throw e;
    }
    String output = new String(cargo.getInputStream().readAllBytes(), UTF_8);
    if (cargo.waitFor() != 0) {
      // An older Rust, or one that cannot fetch crates, is as good as none.
      assumeTrue(required, "Cargo cannot build zkryptium:\n" + output);
      throw new IOException("Cargo cannot build zkryptium:\n" + output);
    }
    zkryptium =
        new PeerProgram("zkryptium", ROOT.resolve("build/zkryptium/release/zkryptium-judge"));
  }

  @AfterAll
  static void stop() {
    if (zkryptium != null) {
      zkryptium.close();
    }
  }

  @CardTest(BBS)
  void acceptsEveryDisclosureSetFreshAndPrepared(Rig rig) throws IOException {
    Card card = rig.openWithPass(1).asUser();
    for (Request request : Samples.everyRequest(rig.issuer())) {
      assertThat(accepts(entry(card.show(request).proof()))).as("fresh " + request).isTrue();
      Samples.prepare(card, request, 1);
      assertThat(accepts(entry(card.show(request).proof()))).as("prepared " + request).isTrue();
    }
  }

  @CardTest(BBS)
  void acceptsFifteenAttributesWithEmptyValues(Rig rig) throws IOException {
    Issuer issuer = Samples.issuer(BBS, BbsCardTest.WIDEST);
    Map<String, String> values =
        issuer.type().attributes().stream()
            .collect(Collectors.toMap(Attribute::name, each -> each.name().substring(2)));
    Card card = rig.open().asUser();
    card.issue(issuer, values);
    assertThat(accepts(entry(card.show(issuer.request()).proof()))).isTrue();
    assertThat(accepts(entry(card.show(Request.of(issuer.publicHalf(), values.keySet())).proof())))
        .isTrue();
  }

  @CardTest(BBS)
  void refusesAnotherValueOrNonce(Rig rig) throws IOException {
    Proof proof = rig.openWithPass(1).asUser().show(rig.request("zone")).proof();
    ObjectNode otherZone = entry(proof);
    otherZone.putObject("disclosed").put("1", "03");
    assertThat(accepts(otherZone)).isFalse();
    assertThat(accepts(entry(proof).put("presentation_header", "00".repeat(48)))).isFalse();
  }

  private static ObjectNode entry(Proof proof) {
    return (ObjectNode) Json.parse(proof.toJson()).get("proofs").get(0);
  }

  private static boolean accepts(ObjectNode entry) {
    return zkryptium.call(entry.put("op", "verify")).booleanValue();
  }
}
