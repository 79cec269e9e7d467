package org.veilcard.credentials;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.veilcard.credentials.spi.SaleCounter;

/** The counters that an issuer has unless it is given another. */
final class SaleCounters {
  private SaleCounters() {}

  static SaleCounter inMemory() {
    Map<String, Long> counts = new ConcurrentHashMap<>();
    return sale -> counts.merge(sale, 1L, Long::sum);
  }

  /** A sale is a file that grows by a byte for each signature, as appending needs no lock. */
  static SaleCounter in(Path issuerFolder) {
    Path folder = issuerFolder.toAbsolutePath().resolve("sales");
    return sale -> {
      try (FileChannel file =
          FileChannel.open(Files.createDirectories(folder).resolve(sale), CREATE, APPEND)) {
        if (file.size() == 0) {
          SafeFiles.syncParent(folder.resolve(sale));
        }
        file.write(ByteBuffer.wrap(new byte[] {'.'}));
        file.force(true);
        return file.size();
      } catch (IOException e) {
        throw new BadInputException(
            "Cannot count the sale in " + folder + ": " + SafeFiles.reason(e), e);
      }
    };
  }
}
