package org.veilcard.credentials.idemix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;

class RevocationListTest {
  private static final CredentialType TYPE = CredentialType.parse("club", "level:int").revocable();

  private Path home;
  private Path copy;
  private Path list;
  private Issuer issuer;

  @BeforeEach
  void publish(@TempDir Path temp) {
    home = temp.resolve("club");
    copy = temp.resolve("public");
    list = copy.resolve("revocations.json");
    issuer = Issuer.demo(Scheme.IDEMIX_1024, TYPE);
    issuer.save(home);
    revoke("first");
    issuer.publicHalf().publish(copy);
  }

  @Test
  void aShortenedListIsRefusedByAVerifierThatNeverSawTheWholeOne() throws IOException {
    edit(json -> json.putArray("revocations"));
    assertRefused("shortened or changed");
  }

  @Test
  void neitherItsEndNorItsNumberCanBeMoved() throws IOException {
    String genuine = Files.readString(list);
    edit(json -> json.put("valid_until", "2999-01-01T00:00:00Z"));
    assertRefused("shortened or changed");
    Files.writeString(list, genuine);
    edit(json -> json.put("number", 99));
    assertRefused("shortened or changed");
  }

  @Test
  void anOlderListIsRefusedAfterARestart() throws IOException {
    String older = Files.readString(list);
    revoke("second");
    issuer.publicHalf().publish(copy);
    Files.writeString(list, older);
    assertRefused("older than number");

    issuer.publicHalf().publish(copy);
    assertThat(History.of(PublicIssuer.open(copy)).steps()).hasSize(2);
  }

  @Test
  void aStaleListIsRefusedUntilItIsPublishedAgain() throws IOException {
    History history = History.of(issuer.publicHalf());
    Factors key =
        IrmaXml.parsePrivate(Files.readString(home.resolve("private-key.xml")), history.modulus())
            .key();
    String stale =
        RevocationList.sign(
                history, 50, Instant.now().minus(Duration.ofDays(31)), Duration.ofDays(30), key)
            .toText();
    Files.writeString(list, stale);
    Files.writeString(home.resolve("revocations.json"), stale);
    assertRefused("valid only until");
    assertThatThrownBy(() -> PublicIssuer.open(copy).publish(copy.resolveSibling("further")))
        .hasMessageContaining("valid only until");
    assertThat(History.of(PublicIssuer.open(home)).steps()).as("the issuer's own").hasSize(1);

    PublicIssuer.open(home).publish(copy, Duration.ofDays(2));
    assertThat(History.of(PublicIssuer.open(copy)).steps()).hasSize(1);
    assertThat(PublicIssuer.open(copy).revocationsValidUntil().orElseThrow())
        .isBetween(Instant.now().plus(Duration.ofDays(1)), Instant.now().plus(Duration.ofDays(2)));
  }

  @Test
  void publishingUpgradesFoldersOfFormat1() throws IOException {
    edit(json -> json.put("format", 1).retain("format", "revocations"));
    Files.writeString(home.resolve("revocations.json"), Files.readString(list));
    assertRefused("older than number");
    Files.delete(home.resolve("revocations-seen.json"));
    Files.delete(copy.resolve("revocations-seen.json"));
    assertRefused("not signed");

    PublicIssuer.open(home).publish(copy);
    assertThat(History.of(PublicIssuer.open(copy)).steps()).hasSize(1);
  }

  @Test
  void aChallengeCannotComeBackWithOlderRevocations() {
    Verifier verifier = new Verifier();
    revoke("second");
    Challenge asked = verifier.challenge(issuer.request());
    Challenge swapped = Challenge.of(PublicIssuer.open(copy).request(), asked.nonce());
    assertThatThrownBy(
            () -> verifier.verify(swapped, Proof.of(asked.request(), asked.nonce(), Json.object())))
        .hasMessageContaining("another verifier's");
  }

  private void revoke(String reference) {
    issuer.offer(Map.of("level", 1)).reference(reference).begin().close();
    issuer.revoke(reference);
  }

  private void edit(Consumer<ObjectNode> change) throws IOException {
    ObjectNode json = (ObjectNode) Json.parse(Files.readString(list));
    change.accept(json);
    Files.writeString(list, json.toString());
  }

  private void assertRefused(String reason) {
    assertThatThrownBy(() -> History.of(PublicIssuer.open(copy)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
