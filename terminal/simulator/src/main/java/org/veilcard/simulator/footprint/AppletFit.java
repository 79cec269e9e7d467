package org.veilcard.simulator.footprint;

import java.io.IOException;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.internal.javacard.JavaCardMachine;

/** A cautious estimate of the storage that an applet's objects and pool take on a real chip. */
public final class AppletFit {
  /** A kilobyte of the pool: four pages, with their places in two tables and a guessed header. */
  private static final int BYTES_PER_POOL_KB = 4 * (256 + 4 + 16);

  private static final int LARGEST_POOL_KB = 256;

  /** What a chip keeps with keys and engines is not published, so we add half to our own count. */
  private static final double OBJECT_MARGIN = 1.5;

  private final long objectBytes;

  /** Counts the objects of the profile's applet on a simulated chip. */
  public AppletFit(Profile profile) throws IOException {
    CardSpec spec = CardSpec.of(Platform.JAVA_CARD).withProfile(profile).withPoolPages(1);
    try (JavaCardMachine card = new JavaCardMachine(spec)) {
      objectBytes = Math.round(OBJECT_MARGIN * card.claimedPersistentBytes());
    }
  }

  /** What the applet claims with a pool of this size. Its code comes on top. */
  public long bytesWith(int poolKb) {
    return objectBytes + (long) poolKb * BYTES_PER_POOL_KB;
  }

  /** The largest pool for the storage that is free once the code is loaded, or 0 if none fits. */
  public int largestPoolKb(long freeBytes) {
    return (int)
        Math.min(LARGEST_POOL_KB, Math.max(0, freeBytes - objectBytes) / BYTES_PER_POOL_KB);
  }
}
