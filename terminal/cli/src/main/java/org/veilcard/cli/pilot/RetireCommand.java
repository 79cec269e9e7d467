package org.veilcard.cli.pilot;

import java.io.IOException;
import java.util.Map;
import org.veilcard.card.Operator;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "retire",
    description = "Make desks forget the gate and desk keys that rotation has replaced.")
final class RetireCommand extends OfficeCommand {
  @Option(names = "--yes", description = "Do not ask.")
  private boolean yes;

  @Override
  void run(Office office) throws IOException {
    Pilot pilot = office.pilot();
    if (!yes) {
      io().confirm(
              "Cards that have not been topped up since the rotation may have to be replaced. Go on?",
              "--yes");
    }
    pilot.whileRotating(() -> Operator.retire(pilot.fleetKeys()));
    record(office, "Keys retired", "");
    io().result(
            Map.of("retired", true),
            "The old keys are gone. Copy " + folder + " to any other desk or instance.");
  }
}
