package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.sync.Keepsake;

/** Keeps the office's {@link Keepsake}, and hands it back before it takes a newer one. */
final class KeepsakeExchange {
  private KeepsakeExchange() {}

  /**
   * Runs before the briefing is fetched, so that a restored office has caught up when it briefs.
   */
  static void run(OfficeLink office, Path file, Journal journal) throws IOException {
    byte[] kept = Files.exists(file) ? PilotFiles.read(file) : PilotFiles.encode(Keepsake.NONE);
    if (office.keepsakeDigest().equals(Secrets.digest(kept))) {
      return;
    }
    byte[] fresh = office.exchangeKeepsake(kept);
    String restore = PilotFiles.decode("The keepsake", fresh, Keepsake.class).restore();
    if (!restore.equals(PilotFiles.decode(file.toString(), kept, Keepsake.class).restore())) {
      journal.resendAll();
    }
    PilotFiles.write(file, fresh);
  }
}
