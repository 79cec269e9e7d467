package org.veilcard.card;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * What a reader and card take to carry an APDU on which the card does no work.
 *
 * @param perApduMs the time of any exchange, whatever its length
 * @param perByteMs the time of each byte of command or response
 */
public record LinkCalibration(double perApduMs, double perByteMs) {
  /** No calibration: the whole time of an exchange counts as computation. */
  public static final LinkCalibration NONE = new LinkCalibration(0, 0);

  private static final String SELECT = "00A404000AF05645494C434152440100";
  private static final String DESCRIBE = "80CA0000";

  /** DESCRIBE takes one byte. It receives any more in full, as it must under T=0, and refuses. */
  private static final int[] PROBE_LENGTHS = {2, 84, 168, 250};

  /**
   * Fits a line through the median times of refused commands of several lengths. This starts a
   * fresh session and changes nothing on the card. A card without the application gives {@link
   * #NONE}.
   */
  public static LinkCalibration measure(Transport transport, int rounds) throws IOException {
    if (rounds < 1) {
      throw new IllegalArgumentException("Calibrating takes at least one round.");
    }
    byte[] selected = transport.transmit(HexFormat.of().parseHex(SELECT)).response();
    int sw1 = selected.length < 2 ? 0 : selected[selected.length - 2] & 0xFF;
    if (sw1 != 0x90 && sw1 != 0x61) {
      return NONE;
    }
    double[] bytes = new double[PROBE_LENGTHS.length];
    double[][] times = new double[PROBE_LENGTHS.length][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < PROBE_LENGTHS.length; i++) {
        Exchange exchange = transport.transmit(probe(PROBE_LENGTHS[i]));
        bytes[i] = exchange.command().length + exchange.response().length;
        times[i][round] = exchange.timing().totalMs();
      }
    }
    return fit(bytes, Arrays.stream(times).mapToDouble(LinkCalibration::median).toArray());
  }

  /** The transfer time of an exchange with this many bytes in both directions together. */
  public double transferMs(int bytes) {
    return perApduMs + perByteMs * bytes;
  }

  private static byte[] probe(int length) {
    byte[] header = HexFormat.of().parseHex(DESCRIBE);
    byte[] apdu = Arrays.copyOf(header, header.length + 1 + length);
    apdu[header.length] = (byte) length;
    return apdu;
  }

  private static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** Least squares, but noise may make neither term negative. */
  private static LinkCalibration fit(double[] bytes, double[] ms) {
    double meanBytes = Arrays.stream(bytes).sum() / bytes.length;
    double meanMs = Arrays.stream(ms).sum() / ms.length;
    double covariance = 0;
    double variance = 0;
    for (int i = 0; i < bytes.length; i++) {
      covariance += (bytes[i] - meanBytes) * (ms[i] - meanMs);
      variance += (bytes[i] - meanBytes) * (bytes[i] - meanBytes);
    }
    double slope = Math.max(0, covariance / variance);
    return new LinkCalibration(Math.max(0, meanMs - slope * meanBytes), slope);
  }
}
