package org.veilcard.card;

import java.io.IOException;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.veilcard.card.wire.Redaction;

/** A transport that reports each APDU as {@code > HEX} or {@code < HEX}. */
public final class Trace implements Transport {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final Transport transport;
  private final Consumer<String> lines;

  private Trace(Transport transport, Consumer<String> lines) {
    this.transport = transport;
    this.lines = lines;
  }

  /** Traces a transport, with {@code **} for each byte of a PIN or key. */
  public static Transport wrap(Transport transport, Consumer<String> lines) {
    return new Trace(transport, lines);
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    int shown = Redaction.publicLength(command);
    lines.accept("> " + HEX.formatHex(command, 0, shown) + "**".repeat(command.length - shown));
    Exchange exchange = transport.transmit(command);
    lines.accept("< " + HEX.formatHex(exchange.response()));
    return exchange;
  }

  @Override
  public boolean carriesExtendedLength() {
    return transport.carriesExtendedLength();
  }

  @Override
  public void close() throws IOException {
    transport.close();
  }
}
