package org.veilcard.server.http;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import java.util.Optional;

/**
 * A QR code as an SVG path, in which each module is a unit square.
 *
 * @param size its width with the quiet zone around it
 */
record QrCode(int size, String path) {
  private static final int QUIET_ZONE = 4;

  /** Returns the code of a link, unless that is too long for one. */
  static Optional<QrCode> of(String link) {
    ByteMatrix modules;
    try {
      modules = Encoder.encode(link, ErrorCorrectionLevel.L).getMatrix();
    } catch (WriterException tooLong) {
      return Optional.empty();
    }
    StringBuilder path = new StringBuilder();
    for (int y = 0; y < modules.getHeight(); y++) {
      for (int x = 0; x < modules.getWidth(); x++) {
        if (modules.get(x, y) == 1) {
          path.append('M')
              .append(x + QUIET_ZONE)
              .append(' ')
              .append(y + QUIET_ZONE)
              .append("h1v1h-1z");
        }
      }
    }
    return Optional.of(new QrCode(modules.getWidth() + 2 * QUIET_ZONE, path.toString()));
  }
}
