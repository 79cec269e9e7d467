package org.veilcard.cli.common;

import java.io.IOException;
import org.veilcard.card.Exchange;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.ReaderTransport;
import org.veilcard.card.Transport;

/** The transport to a command's card, traced if the user asked for that. */
public final class Connection implements Transport {
  private final Transport source;
  private final Transport traced;

  public Connection(Transport source, Transport traced) {
    this.source = source;
    this.traced = traced;
  }

  /** The simulated card or the reader itself. */
  public Transport source() {
    return source;
  }

  /** Measures a reader's link, for commands that report times. Call it before selecting. */
  public void calibrate(int rounds) throws IOException {
    if (source instanceof ReaderTransport reader) {
      reader.setCalibration(LinkCalibration.measure(traced, rounds));
    }
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    return traced.transmit(command);
  }

  @Override
  public boolean carriesExtendedLength() {
    return traced.carriesExtendedLength();
  }

  @Override
  public void close() throws IOException {
    traced.close();
  }
}
