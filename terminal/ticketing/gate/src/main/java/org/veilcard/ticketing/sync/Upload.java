package org.veilcard.ticketing.sync;

import java.util.List;

/**
 * A part of a gate's journal. Sending it twice does no harm.
 *
 * @param clock the gate's time, in seconds since 1970
 * @param backlog the records that wait behind these
 */
public record Upload(long clock, long backlog, List<TapRecord> taps) {
  public static final String PATH = "/gate/1/taps";
  public static final int MAX_TAPS = 1000;

  public Upload {
    if (taps.size() > MAX_TAPS) {
      throw new IllegalArgumentException("an upload has at most " + MAX_TAPS + " records");
    }
    taps = List.copyOf(taps);
  }
}
