package org.veilcard.credentials.uprove;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;

class TokenSignerTest {
  private static final CredentialType TYPE = CredentialType.parse("ride", "zone:int");

  @TempDir Path folder;

  @BeforeEach
  void saveKey() {
    Issuer.demo(Scheme.UPROVE_P256, TYPE).save(folder);
  }

  private static TokenSigner signer(Issuer issuer) {
    return ((UProveSigningKey) issuer.signingKey()).begin(List.of(new byte[] {2}));
  }

  @Test
  void threadsTakeTurnsAndNeverShareAnOffer() throws Exception {
    AtomicInteger open = new AtomicInteger();
    Set<Element> offers = ConcurrentHashMap.newKeySet();
    Callable<BigInteger> issuance =
        () ->
            signer(Issuer.open(folder))
                .sign(
                    offer -> {
                      assertThat(open.incrementAndGet()).isOne();
                      offers.add(offer.a());
                      Thread.sleep(20);
                      open.decrementAndGet();
                      return ONE;
                    });
    ExecutorService threads = Executors.newFixedThreadPool(4);

    for (Future<BigInteger> response : threads.invokeAll(Collections.nCopies(12, issuance))) {
      response.get();
    }
    threads.shutdown();

    assertThat(offers).hasSize(12);
  }

  @Test
  void anotherProcessWaitsWhileAnOfferIsOpen() throws Exception {
    signer(Issuer.open(folder))
        .sign(
            offer -> {
              assertThat(isLockedForOthers()).isTrue();
              return ONE;
            });

    assertThat(isLockedForOthers()).isFalse();
  }

  @Test
  void aFailedIssuanceFreesTheKey() throws IOException {
    TokenSigner signer = signer(Issuer.open(folder));
    TokenSigner derived =
        signer(Issuer.open(folder).derive(TYPE.withTokenInformation(new byte[1])));

    assertThatThrownBy(
            () ->
                derived.sign(
                    offer -> {
                      throw new IOException("pulled");
                    }))
        .hasMessage("pulled");
    assertThat(signer.sign(offer -> ONE)).isNotEqualTo(signer.sign(offer -> ONE));
  }

  @Test
  void anOfferThatIsLeftOpenExpiresAndIsNeverAnswered() throws IOException {
    TokenSigner signer = signer(Issuer.open(folder));
    TokenSigner.Round abandoned = signer.open(Duration.ofMillis(1));
    try (TokenSigner.Round next = signer.open()) {
      assertThatThrownBy(() -> abandoned.respond(ONE)).hasMessageContaining("expired");
      next.respond(ONE);
      assertThatThrownBy(() -> next.respond(BigInteger.TWO)).isInstanceOf(RefusedException.class);
    }
  }

  private boolean isLockedForOthers() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String file = folder.resolve("issuance.lock").toString();
    Process probe =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Probe.class.getName(), file)
            .start();
    assertThat(probe.waitFor()).isIn(0, Probe.LOCKED);
    return probe.exitValue() == Probe.LOCKED;
  }

  /** Tells by its exit status whether a file is locked. */
  static final class Probe {
    static final int LOCKED = 7;

    private Probe() {}

    public static void main(String[] arguments) throws IOException {
      try (FileChannel file = FileChannel.open(Path.of(arguments[0]), StandardOpenOption.WRITE)) {
        System.exit(file.tryLock() == null ? LOCKED : 0);
      }
    }
  }
}
