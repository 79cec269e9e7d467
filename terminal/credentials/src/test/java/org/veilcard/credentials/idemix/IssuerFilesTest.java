package org.veilcard.credentials.idemix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.idemix.IdemixSamples.ISSUER;
import static org.veilcard.credentials.idemix.IdemixSamples.TYPE;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;

class IssuerFilesTest {
  private static final List<String> FILES =
      List.of("issuer.json", "public-key.xml", "private-key.xml", "key-proof.json");

  @TempDir Path temp;
  private Path folder;

  @BeforeEach
  void save() {
    folder = temp.resolve("new/issuer");
    ISSUER.save(folder);
  }

  private static void assertWorks(Issuer issuer, PublicIssuer publicHalf) {
    Proof proof =
        Holder.issuedBy(issuer, IdemixSamples.VALUES)
            .answer(new Verifier().challenge(issuer.request("zone")));
    assertThat(Verifier.verifySaved(publicHalf, proof).integer("zone")).isEqualTo(2);
  }

  private void edit(String file, Function<String, String> change) throws IOException {
    Files.writeString(folder.resolve(file), change.apply(Files.readString(folder.resolve(file))));
  }

  private void assertUnusable(String... why) {
    assertThatThrownBy(() -> Issuer.open(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(why);
  }

  @Test
  void generatesAProvenKeyWithRisingProgress() {
    List<Double> fractions = new ArrayList<>();
    Path made = temp.resolve("made");
    Issuer issuer =
        Issuer.create(made, Scheme.IDEMIX_1024, TYPE, (stage, done) -> fractions.add(done));
    assertThat(fractions).isSorted().endsWith(1.0);
    assertThat(issuer.publicHalf().checkKey()).isTrue();
    assertThat(issuer.publicHalf().isDemo()).isFalse();
    assertWorks(
        issuer,
        Issuer.importIrma(TYPE, made.resolve("public-key.xml"), made.resolve("private-key.xml"))
            .publicHalf());
  }

  @ParameterizedTest
  @EnumSource(names = {"IDEMIX_1024", "IDEMIX_2048"})
  void thePublicHalfVerifiesButCannotIssue(Scheme scheme) {
    Issuer issuer = Issuer.demo(scheme, TYPE.hiddenFromGates());
    Path published = temp.resolve("published");
    issuer.publicHalf().save(published);
    PublicIssuer opened = PublicIssuer.open(published);
    assertThat(opened).isEqualTo(issuer.publicHalf());
    assertThat(opened.isDemo()).isTrue();
    assertThat(opened.checkKey()).isTrue();
    assertWorks(issuer, opened);
    assertThatThrownBy(() -> Issuer.open(published)).hasMessageContaining("public half");
  }

  @ParameterizedTest
  @CsvSource({"MijnOverheid, 2.xml, IDEMIX_1024", "inz-personal-data, 1.xml, IDEMIX_2048"})
  void importsIrmaKeysAndKeepsTheirRevocationElements(String name, String file, Scheme scheme) {
    Path irma = IdemixSamples.vector("irma-demo/" + name);
    Path imported = temp.resolve("imported");
    Issuer.importIrma(TYPE, irma.resolve("PublicKeys/" + file), irma.resolve("PrivateKeys/" + file))
        .save(imported);
    Issuer issuer = Issuer.open(imported);
    assertThat(issuer.scheme()).isEqualTo(scheme);
    assertThat(issuer.publicHalf().checkKey()).isFalse();
    assertThat(imported.resolve("public-key.xml")).content().contains("<G>", "<H>", "<ECDSA>");
    assertThat(imported.resolve("private-key.xml")).content().contains("<ECDSA>");
    assertWorks(issuer, issuer.publicHalf());
  }

  @Test
  void importRefusesABaseThatIsNoSquare() throws IOException {
    PublicKey key = Holder.keyOf(ISSUER).verifyingKey().numbers();
    edit(
        "public-key.xml",
        xml -> xml.replace(key.z().toString(), key.n().subtract(key.z()).toString()));
    assertThatThrownBy(
            () ->
                Issuer.importIrma(
                    TYPE, folder.resolve("public-key.xml"), folder.resolve("private-key.xml")))
        .hasMessageContaining("unsound");
    assertUnusable("not the one that issuer.json describes");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadThePrivateKey() throws IOException {
    assertThat(Files.getPosixFilePermissions(folder.resolve("private-key.xml")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void neverOverwritesAndLeavesNoDrafts() {
    assertThatThrownBy(() -> Issuer.create(folder, Scheme.IDEMIX_2048, TYPE, Progress.NONE))
        .hasMessageContaining("already exists");
    Proof proof =
        Holder.issuedBy(ISSUER, IdemixSamples.VALUES)
            .answer(new Verifier().challenge(ISSUER.request()));
    assertThatThrownBy(() -> proof.save(folder.resolve("private-key.xml")))
        .hasMessageContaining("already exists");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrderElementsOf(FILES);
    assertThat(temp.resolve("new").toFile().list()).containsExactly("issuer");
    assertWorks(Issuer.open(folder), ISSUER.publicHalf());
  }

  @Test
  void fillsAnEmptyFolder() throws IOException {
    Path empty = Files.createDirectory(temp.resolve("empty"));
    ISSUER.save(empty);
    assertThat(empty.toFile().list()).containsExactlyInAnyOrderElementsOf(FILES);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true"})
  void readsFilesAsEditorsSaveThem(Charset charset, boolean bom) throws IOException {
    for (String name : FILES) {
      String text =
          Files.readString(folder.resolve(name)).replace("\n", " \r\n").replace("<n>", "<n>\r\n ");
      Files.writeString(folder.resolve(name), (bom ? "\uFEFF" : "") + "\r\n" + text, charset);
    }
    assertThat(Issuer.open(folder).publicHalf()).isEqualTo(ISSUER.publicHalf());
  }

  @ParameterizedTest
  @ValueSource(strings = {"issuer.json", "public-key.xml", "private-key.xml", "key-proof.json"})
  void namesATruncatedOrOversizedFile(String name) throws IOException {
    edit(name, text -> text.substring(0, text.length() / 2));
    assertUnusable(name, "truncated");
    edit(name, text -> " ".repeat(300_000));
    assertUnusable(name, "larger than the limit");
  }

  @ParameterizedTest
  @CsvSource({
    "issuer.json, '\"format\" : 1', '\"format\" : 2', newer",
    "issuer.json, idemix-1024, idemix-2048, not a key for",
    "private-key.xml, <p>, <p>1, does not belong",
    "private-key.xml, <pPrime>, <pPrime>1, do not match",
    "public-key.xml, <Z>, <Z>-, not a decimal number",
    "public-key.xml, <Z>, <Z>3</Z><Z>, one <Z>",
    "public-key.xml, '\"11\"', '\"12\"', announces",
    "public-key.xml, <IssuerPublicKey, '<!DOCTYPE x [<!ENTITY e SYSTEM \"issuer.json\">]><IssuerPublicKey', DOCTYPE"
  })
  void namesTheFault(String name, String from, String to, String why) throws IOException {
    edit(name, text -> text.replace(from, to));
    assertUnusable(why);
  }

  @Test
  void anIdemixKeyServesOneType() {
    assertThatThrownBy(() -> ISSUER.derive(CredentialType.parse("other", "a:int")))
        .hasMessageContaining("does not sign");
    assertThatThrownBy(() -> Issuer.demo(ISSUER.scheme(), TYPE.withTokenInformation(new byte[1])))
        .hasMessageContaining("no token information");
  }
}
