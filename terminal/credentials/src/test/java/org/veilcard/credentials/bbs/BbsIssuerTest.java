package org.veilcard.credentials.bbs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;

/** The scheme behind the seam: its files, messages, proof entries and refusals. */
class BbsIssuerTest {
  private static final CredentialType TYPE = CredentialType.parse("club", "level:int,name:text");
  private static final Map<String, Object> VALUES = Map.of("level", 3L, "name", "Zoë");
  private static final BigInteger SECRET = BigInteger.valueOf(4711);

  private final Issuer issuer = Issuer.demo(Scheme.BBS, TYPE);
  private final BbsVerifyingKey key = BbsVerifyingKey.of(issuer.publicHalf());
  private final Random random = new Random(5);

  @TempDir Path folder;

  @Test
  void aFolderKeepsTypeAndKeyHoweverItsFilesWereSaved() throws IOException {
    Issuer made = Issuer.create(folder, Scheme.BBS, TYPE.asPass(), (stage, fraction) -> {});
    Path file = folder.resolve("public-key.json");
    String upperCase =
        Json.parse(Files.readString(file)).get("public_key").asText().toUpperCase(Locale.ROOT);
    String edited = Files.readString(file).replace(upperCase.toLowerCase(Locale.ROOT), upperCase);
    for (byte[] saved :
        List.of(
            ("\uFEFF" + edited.replace("\n", "\r\n")).getBytes(UTF_8), edited.getBytes(UTF_16))) {
      Files.write(file, saved);
      assertThat(Issuer.open(folder).publicHalf()).isEqualTo(made.publicHalf());
    }
    assertThat(PublicIssuer.open(folder).type().isPass()).isTrue();
    assertThat(PublicIssuer.open(folder).checkKey()).isTrue();
  }

  @Test
  void namesAPrivateKeyThatBelongsElsewhere() throws IOException {
    issuer.save(folder.resolve("one"));
    Issuer.create(folder.resolve("two"), Scheme.BBS, TYPE, (stage, fraction) -> {});
    Files.copy(
        folder.resolve("two/private-key.json"),
        folder.resolve("one/private-key.json"),
        StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(() -> Issuer.open(folder.resolve("one")))
        .hasMessageContaining("does not belong");
  }

  @Test
  void refusesByNameWhatItLacks() {
    assertThatThrownBy(() -> Issuer.demo(Scheme.BBS, TYPE.revocable()))
        .hasMessage("bbs has no revocation. Use idemix-2048");
    assertThatThrownBy(() -> Issuer.demo(Scheme.UPROVE_P256, TYPE.asPass()))
        .hasMessage("uprove-p256 has no passes. Use bbs");
    assertThatThrownBy(() -> issuer.request().where("level >= 2"))
        .hasMessage("bbs has no conditions on hidden attributes. Use idemix-2048");
    assertThatThrownBy(() -> issuer.offer(VALUES).after(issuer.request()))
        .isInstanceOf(BadInputException.class);
    CredentialType eleven =
        CredentialType.parse("x", "a,b,c,d,e,f,g,h,i,j,k,".replace(",", ":int,"));
    assertThat(Issuer.demo(Scheme.BBS, eleven).type().attributes()).hasSize(11);
    assertThatThrownBy(() -> Issuer.demo(Scheme.UPROVE_P256, eleven))
        .hasMessageContaining("up to 10 attributes");
  }

  @Test
  void signsNoCommitmentThatWasMadeForAnotherNonce() throws IOException {
    try (IssuerSession session = issuer.begin(VALUES)) {
      session.ask(BbsMessages.BEGIN, Json.object());
      SecretCommitment stale = SecretCommitment.of(key.domain(), SECRET, new byte[16], random);
      assertThatThrownBy(() -> session.ask(BbsMessages.SIGN, BbsMessages.ofCommitment(stale)))
          .isInstanceOf(RefusedException.class);
    }
  }

  @Test
  void aProofCountsOnlyAsItStandsAndForItsOwnType() throws IOException {
    Request request = issuer.request("level");
    JsonNode entry = prove(request);
    assertThat(verify(request, entry)).isEqualTo(Map.of("level", 3L));

    List<Consumer<ObjectNode>> changes =
        List.of(
            json -> json.put("public_key", "00"),
            json -> json.put("header", ""),
            json -> json.put("presentation_header", "00".repeat(48)),
            json -> json.put("proof", json.get("proof").asText() + "01".repeat(32)),
            json -> json.put("extra", 1),
            json -> json.remove("disclosed"),
            json -> json.putObject("disclosed").put("1", "04"),
            json -> json.putObject("disclosed").put("1", "0003"),
            json -> json.putObject("disclosed").put("01", "03"),
            json -> json.putObject("disclosed").put("0", "03"));
    for (Consumer<ObjectNode> change : changes) {
      ObjectNode changed = entry.deepCopy();
      change.accept(changed);
      assertThatThrownBy(() -> verify(request, changed))
          .as(changed.toString())
          .isInstanceOf(RefusedException.class);
    }

    Request sibling =
        issuer.derive(CredentialType.parse("gym", "level:int,name:text")).request("level");
    JsonNode relabelled =
        BbsVerifyingKey.of(sibling.issuer())
            .entry(
                Json.hex(entry, "proof"), presentationHeader(sibling), Map.of(1, new byte[] {3}));
    assertThatThrownBy(() -> verify(sibling, relabelled)).hasMessage("The proof is not valid");
  }

  @Test
  void theValuesOfAPassCannotMoveToOtherAttributes() {
    Issuer passes = issuer.derive(TYPE.asPass());
    BbsVerifyingKey passKey = BbsVerifyingKey.of(passes.publicHalf());
    byte[] level = {3};
    byte[] name = {'Z'};
    List<BigInteger> messages = BbsSuite.messageScalars(List.of(level, name));
    BbsSecretKey secret = ((BbsSigningKey) passes.signingKey()).secret();
    BbsSignature signature = BbsSignature.sign(secret, passKey.domain(), messages);
    byte[] header = {1};
    byte[] proof =
        TwoPointProof.generate(passKey.domain(), signature, messages, header, random).encode();

    passKey.verify(passKey.entry(proof, header, Map.of(1, level, 2, name)), header);
    JsonNode shifted = passKey.entry(proof, header, Map.of(2, level, 3, name));
    assertThatThrownBy(() -> passKey.verify(shifted, header))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("its type does not have");
  }

  /** Plays a holder through the issuer's messages, and discloses attribute 1. */
  private JsonNode prove(Request request) throws IOException {
    try (IssuerSession session = issuer.begin(VALUES)) {
      byte[] nonce = BbsMessages.nonce(session.ask(BbsMessages.BEGIN, Json.object()));
      JsonNode commitment =
          BbsMessages.ofCommitment(SecretCommitment.of(key.domain(), SECRET, nonce, random));
      BbsSignature signature =
          BbsMessages.Delivery.fromJson(session.ask(BbsMessages.SIGN, commitment)).signature();
      List<BigInteger> attributes = BbsSuite.messageScalars(session.terms().values());
      List<BigInteger> messages = List.of(SECRET, attributes.get(0), attributes.get(1));
      byte[] header = presentationHeader(request);
      BbsProof proof =
          BbsProof.generate(key.domain(), signature, messages, Set.of(1), header, random);
      return key.entry(proof.encode(), header, Map.of(1, new byte[] {3}));
    }
  }

  private static byte[] presentationHeader(Request request) {
    return Octets.join(request.context(), new byte[16]);
  }

  private static Map<String, Object> verify(Request request, JsonNode entry) {
    return Verifier.verifySaved(request, Proof.of(request, new byte[16], entry)).attributes();
  }
}
