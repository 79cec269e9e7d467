package org.veilcard.cli.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardReader;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.ReaderException;
import org.veilcard.card.ReaderTransport;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.RefusedException;
import picocli.CommandLine.Command;

/** Lists readers. */
@Command(name = "readers", description = "List the PC/SC readers and the cards in them.")
public final class ReadersCommand extends Subcommand {
  @Override
  protected void run() throws IOException {
    List<CardReader> readers = CardReader.list();
    if (readers.isEmpty()) {
      throw Failure.card(
          "PC/SC is running, but no reader is connected. Plug one in (on Linux it needs the libccid driver).");
    }
    List<Object> json = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (CardReader reader : readers) {
      Map<String, Object> entry = Text.object("name", reader.name(), "card", false);
      text.append(Text.printable(reader.name()))
          .append("\n  ")
          .append(inspect(reader, entry))
          .append('\n');
      json.add(entry);
    }
    io().result(json, text.toString());
  }

  private String inspect(CardReader reader, Map<String, Object> entry) {
    String link = "";
    try (ReaderTransport transport = reader.connect(LinkCalibration.NONE)) {
      String atr = Text.hex(transport.atr());
      entry.putAll(
          Text.object(
              "card",
              true,
              "atr",
              atr,
              "protocol",
              transport.protocol(),
              "simulated",
              transport.simulated()));
      link = "\n  " + transport.protocol() + ", ATR " + atr;
      CardInfo info = Card.connect(io().traced(transport)).info();
      entry.putAll(
          Text.object(
              "platform",
              PlatformName.ofTitle(info.platform()),
              "kind",
              Report.label(info.state())));
      return "Veilcard on %s%s, %s%s"
          .formatted(
              transport.simulated() ? "simulated " : "",
              info.platform(),
              Report.kind(info.state()),
              link);
    } catch (IOException | RefusedException e) {
      boolean empty =
          e instanceof ReaderException problem
              && problem.reason() == ReaderException.Reason.NO_CARD;
      entry.putAll(Text.object("card", !empty, "problem", String.valueOf(e.getMessage())));
      return e.getMessage() + link;
    }
  }
}
