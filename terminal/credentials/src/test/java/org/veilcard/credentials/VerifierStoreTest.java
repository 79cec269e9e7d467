package org.veilcard.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.credentials.spi.VerifierStore;

class VerifierStoreTest {
  @TempDir Path folder;

  @Test
  void ofManyRacersOneAddsAndOneTakes() throws Exception {
    for (Supplier<VerifierStore> store : stores()) {
      assertThat(race(() -> store.get().putIfAbsent("key", "value", Instant.MAX)))
          .containsOnlyOnce(Optional.empty());
      assertThat(race(() -> store.get().take("key"))).containsOnlyOnce(Optional.of("value"));
    }
  }

  @Test
  void aFolderForgetsWhatHasEndedAndNothingElse() throws IOException {
    new FolderStore(folder).putIfAbsent("token", "kept", Instant.MAX);
    new FolderStore(folder).putIfAbsent("open", "kept", Instant.now().plusSeconds(600));
    new FolderStore(folder).putIfAbsent("ended", "gone", Instant.now().minusSeconds(600));

    VerifierStore store = new FolderStore(folder);
    assertThat(List.of(store.take("token"), store.take("open"), store.take("ended")))
        .containsExactly(Optional.of("kept"), Optional.of("kept"), Optional.empty());
  }

  @Test
  void challengesCannotPushATokenOutOfMemory() {
    MemoryStore store = new MemoryStore();
    store.putIfAbsent("token", "kept", Instant.MAX);
    IntStream.rangeClosed(0, MemoryStore.MAX_EXPIRING)
        .forEach(i -> store.putIfAbsent("nonce-" + i, "open", Instant.EPOCH));

    assertThat(store.take("nonce-0")).isEmpty();
    assertThat(store.take("nonce-1")).isPresent();
    assertThat(store.take("token")).contains("kept");
  }

  private List<Supplier<VerifierStore>> stores() {
    VerifierStore memory = new MemoryStore();
    return List.of(() -> memory, () -> new FolderStore(folder));
  }

  private static List<Optional<String>> race(Callable<Optional<String>> racer) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    List<Optional<String>> results = new ArrayList<>();
    for (Future<Optional<String>> result : threads.invokeAll(Collections.nCopies(8, racer))) {
      results.add(result.get());
    }
    threads.shutdown();
    return results;
  }
}
