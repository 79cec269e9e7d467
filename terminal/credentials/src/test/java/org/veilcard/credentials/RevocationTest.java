package org.veilcard.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.RequestTest.assertBad;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.spi.Octets;

/** An issuer's handles and revocations, in its folder and in verifiers' copies. */
class RevocationTest {
  private static final CredentialType TYPE = CredentialType.parse("club", "level:int").revocable();

  private Path home;
  private Path copy;
  private Issuer issuer;

  @BeforeEach
  void save(@TempDir Path temp) {
    home = temp.resolve("club");
    copy = temp.resolve("public");
    issuer = Issuer.demo(Scheme.IDEMIX_1024, TYPE);
    enter(issuer, "before saving");
    issuer.save(home);
  }

  @Test
  void recordsEachHandleBeforeHandingItOut() throws IOException {
    BigInteger handle = enter(issuer, "Zoë");
    Issuer reopened = Issuer.open(home);

    assertThat(reopened.type()).isEqualTo(TYPE);
    assertThat(handle.bitLength()).isEqualTo(63);
    assertThat(handle.isProbablePrime(64)).isTrue();
    assertThat(enter(reopened, " Zoe\u0308 ")).isEqualTo(handle);
    assertThat(reopened.offer(Map.of("level", 1)).begin().reference().orElseThrow())
        .isEqualTo("auto-3");
    assertThat(issuer.references().keySet()).containsExactly("before saving", "Zoë", "auto-3");
    assertThat(enter(issuer, "3")).isNotEqualTo(enter(issuer, "auto-3"));
    if (home.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(Files.getPosixFilePermissions(home.resolve("handles.json")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void revokesOnceAndForGood() {
    PublicIssuer verifiers = PublicIssuer.open(home);
    enter(issuer, "a");
    assertThat(verifiers.revocations()).isZero();

    assertThat(issuer.revoke("a")).isTrue();
    assertThat(Issuer.open(home).revoke("a")).isFalse();
    assertThat(verifiers.revocations()).isOne();
    assertThat(issuer.references()).isEqualTo(Map.of("before saving", false, "a", true));
    assertBad(() -> enter(issuer, "a"), "is revoked");

    assertBad(() -> issuer.revoke("b"), "No credential was issued");
    assertBad(() -> issuer.revoke("a\nb"), "one line");
  }

  @Test
  void losesNothingWhenManyWorkOnOneFolder() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Future<BigInteger>> handles = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      String reference = "member " + i;
      handles.add(
          threads.submit(
              () -> {
                Issuer own = Issuer.open(home);
                BigInteger handle = enter(own, reference);
                own.revoke(reference);
                return handle;
              }));
    }
    threads.shutdown();
    Set<BigInteger> distinct = new HashSet<>();
    for (Future<BigInteger> handle : handles) {
      distinct.add(handle.get());
    }
    assertThat(distinct).hasSize(12);
    assertThat(PublicIssuer.open(home).revocations()).isEqualTo(12);
    assertThat(issuer.references()).hasSize(13);
  }

  @Test
  void losesNothingWhenTwoProcessesWorkOnOneFolder() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process other =
        new ProcessBuilder(java, "-cp", classes, Desk.class.getName(), home.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(other.getInputStream().read()).as("the other's first byte").isNotNegative();
      Desk.work(issuer, "here ");
      assertThat(other.waitFor()).isZero();
    } finally {
      other.destroy();
    }
    assertThat(issuer.references()).hasSize(2 * Desk.MEMBERS + 1);
    assertThat(PublicIssuer.open(home).revocations()).isEqualTo(2 * Desk.MEMBERS);
  }

  /** Enters and revokes members. As a program, it prints a line when it is about to start. */
  static final class Desk {
    static final int MEMBERS = 12;

    private Desk() {}

    public static void main(String[] args) {
      Issuer issuer = Issuer.open(Path.of(args[0]));
      System.out.println();
      work(issuer, "there ");
    }

    static void work(Issuer issuer, String prefix) {
      for (int i = 0; i < MEMBERS; i++) {
        enter(issuer, prefix + i);
        issuer.revoke(prefix + i);
      }
    }
  }

  @Test
  void publishesACopyAndOnlyEverAddsToIt() {
    issuer.publicHalf().publish(copy);
    assertThat(copy.toFile().list())
        .containsExactlyInAnyOrder(
            "issuer.json",
            "public-key.xml",
            "key-proof.json",
            "revocations.json",
            "revocations-seen.json");
    PublicIssuer verifiers = PublicIssuer.open(copy);
    issuer.revoke("before saving");
    assertThat(verifiers.revocations()).isZero();
    issuer.publicHalf().publish(copy);
    assertThat(verifiers.revocations()).isOne();

    assertBad(() -> Issuer.demo(Scheme.IDEMIX_1024, TYPE).publicHalf().publish(copy), "lack some");
    assertBad(
        () -> Issuer.demo(Scheme.IDEMIX_2048, TYPE).publicHalf().publish(copy), "another issuer");
    assertBad(() -> verifiers.publish(home), "holds the private key");
  }

  @Test
  void refusesAHistoryThatIsMissingShortenedOrUnchained() throws IOException {
    Path file = home.resolve("revocations.json");
    String empty = Files.readString(file);
    BigInteger other = enter(issuer, "other");
    issuer.revoke("before saving");
    PublicIssuer verifiers = PublicIssuer.open(home);
    assertThat(verifiers.revocations()).isOne();

    JsonNode json = Json.parse(Files.readString(file));
    ((ObjectNode) json.at("/revocations/0")).put("y", Json.base64(other));
    Files.writeString(file, json.toString());
    assertBad(PublicIssuer.open(home)::revocations, "Revocation 1 does not follow");
    Files.writeString(file, empty);
    assertBad(verifiers::revocations, "lack some");
    Files.delete(file);
    assertBad(verifiers::revocations, "no such file");
  }

  @Test
  void onlyAnIdemixTypeWithRoomIsRevocable() {
    assertThat(TYPE).hasToString("club(level:int,handle:int:pin)+revocable");
    assertBad(
        () -> Issuer.demo(Scheme.UPROVE_P256, TYPE),
        "uprove-p256 has no revocation. Use idemix-2048");
    assertBad(CredentialType.parse("club", "handle:text")::revocable, "of its own named 'handle'");
    assertBad(
        () ->
            Issuer.demo(
                Scheme.IDEMIX_1024,
                CredentialType.parse("club", "a,b,c,d,e,f,g,h,i,j,".replace(",", ":int,"))
                    .revocable()),
        "up to 10 attributes, not 11 with its revocation handle");
  }

  /** Returns the handle that an issuance under this reference gets. */
  private static BigInteger enter(Issuer issuer, String reference) {
    try (IssuerSession session = issuer.offer(Map.of("level", 1)).reference(reference).begin()) {
      return Octets.number(session.terms().values().get(1));
    }
  }
}
