package org.veilcard.credentials.sdjwt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.authlete.sd.Disclosure;
import com.authlete.sd.SDJWT;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;

class SdJwtCheckerTest {
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
  private static final Es256Key ISSUER = Es256Key.generate();
  private static final Es256Key HOLDER = Es256Key.generate();
  private static final Disclosure AGE = new Disclosure("age", 40);

  private final SdJwtChecker checker = checker(ISSUER, NOW);

  @Test
  void givesTheClaimsOfTheSpecificationsExamples() throws IOException, ParseException {
    Path file =
        Path.of(System.getProperty("veilcard.root"), "../shared/vectors/sd-jwt/examples.json");
    assumeTrue(
        Files.exists(file) || "1".equals(System.getenv("VEILCARD_FULL")), file + " is absent");
    JsonNode vectors = Json.parse(Files.readString(file));
    Es256Key issuer = Es256Key.parse(vectors.get("issuerKey").toString());
    assertThat(vectors.get("examples")).hasSize(8);
    for (JsonNode example : vectors.get("examples")) {
      SdJwtToken token = SdJwtToken.parse(example.get("token").asText());
      Map<String, Object> claims;
      if (example.get("keyBinding").asBoolean()) {
        Instant made =
            SignedJWT.parse(token.parts.getBindingJwt())
                .getJWTClaimsSet()
                .getIssueTime()
                .toInstant();
        claims =
            checker(issuer, made)
                .withBinding(
                    token, vectors.get("audience").asText(), vectors.get("nonce").asText());
      } else {
        claims = checker(issuer, NOW).withoutBinding(token);
      }
      assertThat(Json.parse(new ObjectMapper().writeValueAsString(claims)))
          .as(example.get("name").asText())
          .isEqualTo(example.get("claims"));
    }
  }

  @Test
  void refusesWhatTheLibrarysDecoderPassesOver() {
    List<String> once = List.of(AGE.digest());
    assertThat(checker.withoutBinding(signed(Map.of("_sd", once), AGE))).containsKey("age");
    refuses(signed(Map.of("_sd", List.of()), AGE), "not one that the issuer signed");
    refuses(signed(Map.of("_sd", once), AGE, AGE), "disclosure is repeated");
    refuses(signed(Map.of("_sd", once, "inner", Map.of("_sd", once))), "digest is repeated");
    refuses(signed(Map.of("_sd", once, "age", 17), AGE), "Two claims have one name");
    refuses(signed(Map.of("list", List.of(Map.of("...", AGE.digest()))), AGE), "malformed");
    refuses(signed(Map.of("_sd_alg", "sha-1")), "SHA-256");
    refuses(signed(Map.of("exp", NOW.getEpochSecond())), "expired");
    refuses(signed(Map.of("nbf", NOW.getEpochSecond() + 1)), "not valid yet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_sd", "..."})
  void refusesReservedNames(String name) {
    assertThatThrownBy(() -> new SdJwtDraft(Map.of(), Map.of(name, 1), 0))
        .hasMessageContaining("reserves");
    assertThatThrownBy(() -> SdJwtToken.parse("a.b.c~" + new Disclosure(name, 1) + "~"))
        .hasMessageContaining("malformed disclosure");
  }

  @Test
  void aVerifierNeedsARecentKeyBindingOfTheRightType() {
    SdJwtToken issued = new SdJwtDraft(Map.of(), Map.of("age", 40), 3).sign(ISSUER, HOLDER);
    assertThat(checker.withBinding(issued.bound(HOLDER, "shop", "n", NOW), "shop", "n"))
        .containsEntry("age", 40);
    assertThatThrownBy(() -> checker.withBinding(issued, "shop", "n"))
        .hasMessageContaining("no key-binding JWT");
    SdJwtToken old = issued.bound(HOLDER, "shop", "n", NOW.minusSeconds(601));
    assertThatThrownBy(() -> checker.withBinding(old, "shop", "n")).hasMessageContaining("minutes");
    SdJwtToken untyped = SdJwtToken.parse(issued + HOLDER.sign("JWT", Map.of("nonce", "n")));
    assertThatThrownBy(() -> checker.withBinding(untyped, "shop", "n"))
        .hasMessageContaining("another type");
  }

  @Test
  void refusesAnUnsignedToken() {
    String unsigned = new PlainJWT(new JWTClaimsSet.Builder().build()).serialize();
    refuses(SdJwtToken.parse(unsigned + "~"), "unsigned");
  }

  private void refuses(SdJwtToken token, String reason) {
    assertThatThrownBy(() -> checker.withoutBinding(token))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(reason);
  }

  private static SdJwtToken signed(Map<String, Object> payload, Disclosure... disclosures) {
    return new SdJwtToken(new SDJWT(ISSUER.sign("dc+sd-jwt", payload), List.of(disclosures)));
  }

  private static SdJwtChecker checker(Es256Key issuer, Instant now) {
    return new SdJwtChecker(issuer, Clock.fixed(now, ZoneOffset.UTC));
  }
}
