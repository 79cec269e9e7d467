package org.veilcard.credentials.uprove;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;

/** U-Prove through the public classes: keys, their files, and proofs. */
class UProveProofTest {
  private static final CredentialType TYPE =
      CredentialType.parse("ride", "zone:int,name:text,note:text,child:bool");
  private static final Map<String, Object> VALUES =
      Map.of("zone", 2L, "name", "Zoë", "note", "", "child", false);
  private static final byte[] NONCE = "sixteen bytes...".getBytes(UTF_8);
  private static final String JSON_NOISE = "\"{}[],:-_=09AZaz \\é";

  @TempDir Path folder;

  private static Issuer saved(Scheme scheme, Path folder) {
    Issuer.demo(scheme, TYPE).save(folder);
    return Issuer.open(folder);
  }

  private static Proof proof(Issuer issuer, String... disclosed) {
    return new TokenHostProver(issuer, VALUES).show(issuer.request(disclosed), NONCE);
  }

  @ParameterizedTest
  @EnumSource(names = {"UPROVE_P256", "UPROVE_2048"})
  void aSavedKeyVerifiesASavedProof(Scheme scheme) {
    Issuer issuer = Issuer.create(folder, scheme, TYPE, Progress.NONE);
    Proof proof = proof(Issuer.open(folder), "zone", "name", "note", "child");

    Disclosure shown =
        Verifier.verifySaved(PublicIssuer.open(folder), Proof.fromJson(proof.toJson()));

    assertThat(shown.attributes()).isEqualTo(VALUES);
    assertThat(Verifier.verifySaved(issuer.publicHalf(), proof(issuer)).attributes()).isEmpty();
  }

  @Test
  void writesZeroAsOneByteAndEmptyTextAsNone() {
    String json = proof(Issuer.demo(Scheme.UPROVE_P256, TYPE), "note", "child").toJson();

    assertThat(Json.parse(json).at("/proofs/0/pp/A")).hasToString("{\"3\":\"\",\"4\":\"AA\"}");
  }

  @Test
  void aTokenDoesNotPassForAnotherTypeUnderItsKey() {
    Issuer single = Issuer.demo(Scheme.UPROVE_P256, TYPE);
    Issuer season = single.derive(TYPE.withTokenInformation(new byte[] {1}));
    Request request = season.request("zone");

    assertThat(season.publicHalf().keyFingerprint())
        .isEqualTo(single.publicHalf().keyFingerprint());
    assertThat(Verifier.verifySaved(request, proof(season, "zone")).attributes())
        .containsKey("zone");
    Proof relabelled = new TokenHostProver(single, VALUES).show(request, NONCE);
    assertThatThrownBy(() -> Verifier.verifySaved(request, relabelled))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("does not hold");
  }

  @Test
  void refusesTypesThatOneKeyCannotKeepApart() {
    Issuer issuer = Issuer.demo(Scheme.UPROVE_P256, TYPE);
    CredentialType shorter = CredentialType.parse("x", "zone:int").withTokenInformation(NONCE);

    assertThatThrownBy(() -> issuer.derive(CredentialType.of("other", TYPE.attributes())))
        .hasMessageContaining("different token information");
    assertThatThrownBy(() -> issuer.derive(shorter)).hasMessageContaining("as many attributes");
  }

  @Test
  void refusesAPrivateKeyOfAnotherIssuer(@TempDir Path other) throws IOException {
    saved(Scheme.UPROVE_P256, folder);
    Issuer.create(other, Scheme.UPROVE_P256, TYPE, Progress.NONE);
    Files.delete(folder.resolve("private-key.json"));

    assertThatThrownBy(() -> Issuer.open(folder)).hasMessageContaining("no private key");
    Files.copy(other.resolve("private-key.json"), folder.resolve("private-key.json"));
    assertThatThrownBy(() -> Issuer.open(folder)).hasMessageContaining("does not belong");
  }

  @Test
  void readsKeysThatAnEditorSaved() throws IOException {
    Issuer issuer = saved(Scheme.UPROVE_P256, folder);
    for (String name : List.of("public-key.json", "private-key.json")) {
      Path file = folder.resolve(name);
      Files.writeString(file, Files.readString(file).replace("\n", " \r\n"), UTF_16);
    }

    assertThat(Issuer.open(folder).publicHalf()).isEqualTo(issuer.publicHalf());
  }

  @ParameterizedTest
  @EnumSource(names = {"UPROVE_P256", "UPROVE_2048"})
  void noDamagedProofPassesOrCrashes(Scheme scheme) {
    Issuer issuer = Issuer.demo(scheme, TYPE);
    String good = proof(issuer, "zone", "name").toJson();
    Random random = new Random(5);

    for (int run = 0; run < (scheme == Scheme.UPROVE_P256 ? 400 : 50); run++) {
      String damaged = damage(good, good.indexOf("\"upt\""), random);
      assertThatThrownBy(() -> Verifier.verifySaved(issuer.publicHalf(), Proof.fromJson(damaged)))
          .as(damaged)
          .isInstanceOfAny(BadInputException.class, RefusedException.class);
    }
  }

  @Test
  void noDamagedKeyPassesOrCrashes() throws IOException {
    saved(Scheme.UPROVE_P256, folder);
    Path file = folder.resolve("public-key.json");
    String good = Files.readString(file);
    Random random = new Random(6);

    for (int run = 0; run < 200; run++) {
      String damaged = damage(good, 0, random);
      Files.writeString(file, damaged);
      assertThatThrownBy(() -> PublicIssuer.open(folder))
          .as(damaged)
          .isInstanceOf(BadInputException.class);
    }
  }

  /** Replaces, drops or doubles one character that is not white space. */
  private static String damage(String text, int from, Random random) {
    while (true) {
      int at = random.nextInt(from, text.length());
      String old = text.substring(at, at + 1);
      String noise = String.valueOf(JSON_NOISE.charAt(random.nextInt(JSON_NOISE.length())));
      String changed = List.of(noise, "", old + old).get(random.nextInt(3));
      if (!old.isBlank() && !changed.equals(old)) {
        return text.substring(0, at) + changed + text.substring(at + 1);
      }
    }
  }
}
