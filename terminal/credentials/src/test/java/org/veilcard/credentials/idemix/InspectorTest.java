package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.idemix.Cast.COURT;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.spi.Octets;

/** What an inspector opens, what it will not, and its folder. */
class InspectorTest {
  private final Cast cast = new Cast(Scheme.IDEMIX_1024);

  @Test
  void opensAProofEvenAfterItsCredentialIsRevoked() {
    Request request = cast.everything();
    Proof proof = cast.proveEverything(request).proof();
    cast.clubs.revoke("ours");
    assertThat(COURT.reveal(request, proof))
        .containsExactly(
            new Inspector.Opening("id.born", "fraud", LocalDate.of(1990, 1, 31), false));
  }

  @Test
  void opensTextOfMoreThan31BytesOnlyToItsHash() {
    assertThat(open("name", text("x".repeat(31))).value()).isEqualTo("x".repeat(31));
    assertThat(open("name", text("")).value()).isEqualTo("");
    String hash = HexFormat.of().formatHex(Octets.sha256(Octets.minimal(text("x".repeat(32)))));
    assertThat(open("name", text("x".repeat(32))))
        .isEqualTo(new Inspector.Opening("name", "audit", hash, true));
  }

  /** An issuer can sign -1, which decrypts to p - 1. */
  @Test
  void refusesAlikeEveryPlaintextThatIsNoValue() {
    assertThat(open("points", ZERO).value()).isEqualTo(0L);
    Map.of("points", ONE.shiftLeft(63), "name", ONE.negate(), "born", ONE.negate())
        .forEach(
            (attribute, m) ->
                assertThatThrownBy(() -> open(attribute, m))
                    .isInstanceOf(RefusedException.class)
                    .hasMessage("The ciphertext holds no value of its attribute"));
  }

  @Test
  void opensNothingForAnotherPurposeOrFromAnInvalidProof() {
    Request request = cast.ids.request().inspect("points", COURT.publicHalf(), "audit");
    Proof wrong =
        cast.prover(request)
            .credential(cast.id)
            .inspection(cast.id.slot("points"), Cast.COURT_KEY, TWO)
            .proof();
    Request other = cast.ids.request().inspect("points", COURT.publicHalf(), "curiosity");
    assertThatThrownBy(() -> COURT.reveal(request, wrong)).hasMessageContaining("does not verify");
    Held.Slot points = cast.id.slot("points");
    ObjectNode valid =
        cast.prover(request)
            .credential(cast.id)
            .inspection(points, Cast.COURT_KEY, points.value())
            .finish();
    assertThat(COURT.reveal(request, Proof.fromJson(valid.toString()))).hasSize(1);
    assertThatThrownBy(() -> COURT.reveal(other, Proof.fromJson(valid.toString())))
        .hasMessageContaining("another issuer, type or request");
    valid.put("request", Json.base64(Octets.number(other.context())));
    assertThatThrownBy(() -> COURT.reveal(other, Proof.fromJson(valid.toString())))
        .hasMessageContaining("does not verify");
    assertThatThrownBy(() -> COURT.reveal(cast.ids.request(), wrong))
        .hasMessageContaining("nothing to this inspector");
  }

  @Test
  void keepsItsKeyPrivateAndNeverOverwritesIt(@TempDir Path temp) throws IOException {
    Path home = temp.resolve("court");
    Inspector made = Inspector.create(home);
    Path key = home.resolve("private-key.json");
    assertThatThrownBy(() -> Inspector.create(home)).hasMessageContaining("already exists");
    assertThat(Inspector.open(home).publicHalf()).isEqualTo(made.publicHalf());
    if (key.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
          .isEqualTo("rw-------");
    }

    Path copy = temp.resolve("public");
    COURT.publicHalf().save(copy);
    assertThat(PublicInspector.open(copy)).isEqualTo(COURT.publicHalf());
    assertThatThrownBy(() -> Inspector.open(copy))
        .hasMessageContaining("only an inspector's public half");
    Files.copy(key, copy.resolve(key.getFileName()));
    assertThatThrownBy(() -> Inspector.open(copy)).hasMessageContaining("does not belong");
  }

  private Inspector.Opening open(String attribute, BigInteger m) {
    List<BigInteger> signed = new ArrayList<>(cast.id.m());
    signed.set(cast.id.slot(attribute).index(), m);
    Held held = Held.signed(cast.ids, signed);
    Request request = cast.ids.request().inspect(attribute, COURT.publicHalf(), "audit");
    Held.Slot slot = held.slot(attribute);
    Proof proof =
        cast.prover(request)
            .credential(held)
            .inspection(slot, Cast.COURT_KEY, slot.value())
            .proof();
    return COURT.reveal(request, proof).get(0);
  }

  private static BigInteger text(String text) {
    return Octets.number(("\1" + text).getBytes(UTF_8));
  }
}
