package org.veilcard.simulator.internal.multos;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.simulator.meter.WorkCounter;
import org.veilcard.simulator.spi.Machine;

/** Builds and drives the small cards in {@code card-multos/test}. */
final class TestCards {
  static final Path FOLDER = Path.of(System.getProperty("veilcard.root"), "card-multos");
  static final HexFormat HEX = HexFormat.of().withUpperCase();
  static final String SELECT = "00A4040005F000000001";
  static final WorkCounter UNCOUNTED = (function, term, count) -> {};

  private TestCards() {}

  /** The stand-in with this program in place of the card. */
  static Sources withCard(String program) throws IOException {
    Sources sources = Sources.bundled();
    sources.files().keySet().removeAll(sources.units("src"));
    sources.files().put("src/test_card.c", program);
    return sources;
  }

  static List<String> probe() throws IOException {
    Sources sources = withCard(Files.readString(FOLDER.resolve("test/probe_card.c")));
    return List.of(Programs.cache().program(sources, List.of()).toString());
  }

  static Machine selected(List<String> program) throws IOException {
    Machine machine = new MultosMachine(program, true);
    send(machine, SELECT);
    return machine;
  }

  static String send(Machine machine, String command) throws IOException {
    return HEX.formatHex(machine.process(HEX.parseHex(command), UNCOUNTED));
  }

  static String command(int instruction, int p1, int p2, String data) {
    return "80%02X%02X%02X%02X%s".formatted(instruction, p1, p2, data.length() / 2, data);
  }
}
