package org.veilcard.card;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A transport that gives prepared responses, in hexadecimal, and repeats the last for ever. */
final class ScriptedCard implements Transport {
  /** An open card with both Idemix sizes, and without extended length. */
  static final String OPEN = selected("010101030E00");

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  final List<String> commands = new ArrayList<>();
  private final List<String> responses;
  private final boolean extended;

  ScriptedCard(boolean extended, String... responses) {
    this.extended = extended;
    this.responses = List.of(responses);
  }

  /** The response to SELECT with these six bytes. */
  static String selected(String description) {
    return "6F14840AF05645494C4341524401A506" + description + "9000";
  }

  @Override
  public Exchange transmit(byte[] command) {
    String response = responses.get(Math.min(commands.size(), responses.size() - 1));
    commands.add(HEX.formatHex(command));
    return new Exchange(command, HEX.parseHex(response), new Timing(Timing.Basis.MODELLED, 2, 1));
  }

  @Override
  public boolean carriesExtendedLength() {
    return extended;
  }

  @Override
  public void close() {}
}
