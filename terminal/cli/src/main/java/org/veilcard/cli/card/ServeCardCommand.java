package org.veilcard.cli.card;

import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.vpcd.VpcdSlot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = {
      "Put a simulated card into vpcd's virtual reader, for any PC/SC program, until Ctrl-C.",
      "It speaks T=1, or T=0 if it was made with --quirk t0."
    })
final class ServeCardCommand extends Subcommand {
  @Option(
      names = "--card",
      required = true,
      paramLabel = "FILE",
      description = "The simulated card.")
  private Path file;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "vpcd's port on this computer. Default: ${DEFAULT-VALUE}.")
  private int port = VpcdSlot.FIRST_PORT;

  @Override
  protected void run() throws IOException {
    try (SimulatedCard card = SimulatedCard.open(file);
        VpcdSlot slot = new VpcdSlot(port, card.spec().has(Quirk.T0))) {
      Transport traced = io().traced(card);
      io().note("Serving " + file + " in the virtual reader. Ctrl-C pulls it out.");
      slot.serve(
          new VpcdSlot.Occupant() {
            @Override
            public byte[] process(byte[] command) throws IOException {
              return traced.transmit(command).response();
            }

            @Override
            public void reset() throws IOException {
              card.reset();
            }
          });
    } catch (ConnectException e) {
      throw Failure.card(
          "No virtual reader listens on port "
              + port
              + ". Install vsmartcard-vpcd and start pcscd.");
    }
    throw Failure.card("The virtual reader went away. Start pcscd, then serve the card again.");
  }
}
