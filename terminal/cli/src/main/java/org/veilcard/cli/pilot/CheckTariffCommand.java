package org.veilcard.cli.pilot;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.TariffWarnings;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Tariffs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Check the tariff's files, and put a good edit in force.")
final class CheckTariffCommand extends OfficeCommand {
  @Option(names = "--accept", description = "Put the edit in force although it has objections.")
  private boolean accept;

  @Option(names = "--revert", description = "Overwrite the files with the tariff in force.")
  private boolean revert;

  /** This command tells all of it. */
  @Override
  void warnOfTariff(Office office) {}

  @Override
  void run(Office office) {
    if (accept && revert) {
      throw Failure.usage("Give --accept or --revert, not both.");
    }
    Tariffs tariffs = office.tariffs();
    Tariffs.Standing standing = revert ? tariffs.revert() : tariffs.load();
    if (accept && standing.errors().isEmpty()) {
      standing.objections().forEach(each -> io().note("Accepted: " + Text.printable(each)));
      standing = tariffs.accept(standing.objections());
    }
    List<String> warnings =
        standing
            .inForce()
            .map(version -> new TariffWarnings(version.tariff()).all())
            .orElse(List.of());

    List<String> lines = new ArrayList<>();
    standing.errors().forEach(error -> lines.add("error: " + error));
    standing.objections().forEach(objection -> lines.add("objection: " + objection));
    lines.add(
        standing.inForce().map(CheckTariffCommand::describe).orElse("No tariff is in force."));
    warnings.forEach(warning -> lines.add("warning: " + warning));
    Map<String, Object> json =
        Text.object("ok", standing.obstacles().isEmpty(), "errors", standing.errors());
    json.put("objections", standing.objections());
    json.put("warnings", warnings);
    standing.inForce().ifPresent(version -> json.put("version_in_force", version.number()));
    io().result(json, lines.stream().map(Text::printable).collect(joining("\n")));

    if (!standing.errors().isEmpty()) {
      throw Failure.usage(
          standing.errors().get(0) + "\nThe files are not in force. Mend them, and check again.");
    }
    if (!standing.objections().isEmpty()) {
      throw Failure.refused(
          standing.objections().get(0)
              + "\nThe files are not in force. Mend them, or add --accept if you mean it, or --revert.");
    }
  }

  private static String describe(Tariffs.Version version) {
    Tariff tariff = version.tariff();
    return "In force: version %d, with %s, %s and %s."
        .formatted(
            version.number(),
            Text.count(tariff.stations().size(), "station"),
            Text.count(tariff.products().size(), "product"),
            Text.count(tariff.transfers().size(), "transfer rule"));
  }
}
