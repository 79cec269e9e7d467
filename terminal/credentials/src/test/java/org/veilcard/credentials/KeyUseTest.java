package org.veilcard.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What may be issued under a key: one type, or distinct token information, and only in time. */
class KeyUseTest {
  private static final CredentialType PASS = CredentialType.parse("pass", "zone:int");
  private static final CredentialType BADGE = CredentialType.parse("badge", "rank:int,unit:int");

  @TempDir Path temp;
  private Path publicXml;
  private Path privateXml;

  @BeforeEach
  void exportAKeyAsIrmaWould() throws IOException {
    Path irma = temp.resolve("irma");
    Issuer.demo(Scheme.IDEMIX_1024, PASS).save(irma);
    Files.delete(irma.resolve("issuer.json"));
    publicXml = irma.resolve("public-key.xml");
    privateXml = irma.resolve("private-key.xml");
  }

  @Test
  void anIdemixKeyCannotBeGivenASecondType() throws IOException {
    Path pass = temp.resolve("pass");
    Issuer.importIrma(PASS, publicXml, privateXml).save(pass);

    assertThatThrownBy(
            () -> Issuer.importIrma(BADGE, publicXml, privateXml).save(temp.resolve("badge")))
        .hasMessageContaining("has the same key for the type 'pass(zone:int)'");
    Path elsewhere = Files.copy(pass.resolve("public-key.xml"), temp.resolve("copied.xml"));
    assertThatThrownBy(() -> Issuer.importIrma(BADGE, elsewhere, privateXml))
        .hasMessageContaining("This key serves the type 'pass(zone:int)'");
    Path manifest = pass.resolve("issuer.json");
    Files.writeString(manifest, Files.readString(manifest).replace("zone:int", "rank:int"));
    assertThatThrownBy(() -> Issuer.open(pass)).hasMessageContaining("This key serves the type");
  }

  @Test
  void aVerifierImportsThePublicHalfAlone() {
    Path folder = temp.resolve("verifier");
    PublicIssuer.importIrma(PASS, publicXml).save(folder);

    assertThat(PublicIssuer.open(folder))
        .isEqualTo(Issuer.importIrma(PASS, publicXml, privateXml).publicHalf());
    assertThatThrownBy(() -> Issuer.open(folder))
        .hasMessageContaining("only an issuer's public half");
  }

  @Test
  void nothingIsIssuedUnderAnExpiredKey() {
    Issuer issuer = Issuer.demo(Scheme.IDEMIX_1024, PASS.revocable());
    Instant end = issuer.publicHalf().expiry().orElseThrow();
    Issuer late = issuer.withClock(Clock.fixed(end, ZoneOffset.UTC));

    assertThatThrownBy(late.offer(Map.of("zone", 1))::begin)
        .hasMessageContaining("expired at " + end);
    assertThat(issuer.references()).as("no handle was spent").isEmpty();
    Issuer plain = Issuer.demo(Scheme.IDEMIX_1024, PASS);
    assertThatThrownBy(
            () -> plain.withClock(Clock.fixed(end, ZoneOffset.UTC)).begin(Map.of("zone", 1)))
        .hasMessageContaining("expired at");
    assertThat(
            plain
                .withClock(Clock.fixed(end.minusSeconds(1), ZoneOffset.UTC))
                .begin(Map.of("zone", 1))
                .terms()
                .tokens())
        .isOne();
  }

  @Test
  void noTwoRelativesShareTokenInformation() {
    Issuer first = Issuer.generate(Scheme.UPROVE_P256, ride("first", 1), Progress.NONE);
    Issuer second = first.derive(ride("second", 2));

    assertThatThrownBy(() -> second.derive(ride("third", 1)))
        .hasMessageContaining("'first(zone:int)' already");
    assertThatThrownBy(() -> first.publicHalf().derive(ride("third", 2)))
        .hasMessageContaining("'second(zone:int)' already");
    assertThat(first.derive(ride("second", 2)).publicHalf()).isEqualTo(second.publicHalf());
  }

  @Test
  void aFolderRemembersTheTypesThatWereDerivedFromIt() {
    Path folder = temp.resolve("rides");
    Issuer.create(folder, Scheme.UPROVE_P256, ride("first", 1), Progress.NONE)
        .derive(ride("second", 2))
        .save(temp.resolve("second"));

    assertThatThrownBy(() -> Issuer.open(folder).derive(ride("third", 2)))
        .hasMessageContaining("already");
    assertThatThrownBy(() -> Issuer.open(temp.resolve("second")).derive(ride("third", 1)))
        .hasMessageContaining("already");
  }

  private static CredentialType ride(String name, int information) {
    return CredentialType.parse(name, "zone:int")
        .withTokenInformation(new byte[] {(byte) information});
  }
}
