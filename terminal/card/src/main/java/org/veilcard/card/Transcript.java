package org.veilcard.card;

import java.util.List;

/**
 * The APDUs of one operation, with zeros in place of PINs and keys. Selecting the application,
 * opening a channel and verifying a PIN are operations of their own, so their time stands apart.
 */
public record Transcript(List<Exchange> exchanges) {
  /** Copies the list. */
  public Transcript {
    exchanges = List.copyOf(exchanges);
  }

  /** The time of all exchanges together. */
  public Timing timing() {
    return new Timing(
        exchanges.isEmpty() ? Timing.Basis.MEASURED : exchanges.get(0).timing().basis(),
        exchanges.stream().mapToDouble(exchange -> exchange.timing().computationMs()).sum(),
        exchanges.stream().mapToDouble(exchange -> exchange.timing().transferMs()).sum());
  }

  /** The bytes of all commands and responses. */
  public int bytes() {
    return exchanges.stream()
        .mapToInt(exchange -> exchange.command().length + exchange.response().length)
        .sum();
  }
}
