package org.veilcard.cli.pilot;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.gtfs.GtfsImport;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Set up a pilot from a GTFS feed, and make its keys.")
final class InitCommand extends FolderCommand {
  @Option(
      names = "--gtfs",
      required = true,
      paramLabel = "FEED",
      description = "A zip or a folder, with Fares v1 or v2.")
  private Path source;

  @Option(
      names = "--demo-keys",
      description = "Use the published demo keys, which is quick. Anyone can forge them.")
  private boolean demoKeys;

  @Option(
      names = "--scheme",
      paramLabel = "NAME",
      description =
          "The scheme of passes: ${DEFAULT-VALUE}, or idemix-2048 for chips that lack its curve.")
  private Scheme scheme = Pilot.DEFAULT_SCHEME;

  @Override
  protected void run() {
    GtfsImport feed = GtfsImport.read(source, encoding.charset());
    Pilot pilot =
        makingKeys(
            progress ->
                Pilot.create(folder, feed, scheme, demoKeys, InstantSource.system(), progress));
    warnOfDemoKeys(pilot);
    Tariff tariff = feed.tariff();
    Summary summary =
        new Summary(
            feed.operator(),
            tariff.stations().size(),
            tariff.stations().stream()
                .flatMap(station -> station.zones().stream())
                .distinct()
                .count(),
            tariff.products().stream().map(Product::id).toList(),
            tariff.categories(),
            feed.notes());

    List<String> lines = new ArrayList<>();
    lines.add(summary.headline());
    feed.summary().forEach(note -> lines.add("- " + note));
    lines.add("These notes are in full in " + pilot.notesFile() + ".");
    lines.add(
        "Go through %s, run 'veilcard pilot check', then add staff with 'veilcard pilot staff add'."
            .formatted(folder.resolve(Tariff.PRODUCTS)));
    io().result(summary, lines.stream().map(Text::printable).collect(joining("\n")));
  }

  record Summary(
      String operator,
      int stations,
      long zones,
      List<String> products,
      List<String> categories,
      List<String> notes) {
    String headline() {
      return "%s: %s in %s, %s."
          .formatted(
              operator,
              Text.count(stations, "station"),
              Text.count(zones, "zone"),
              Text.count(products.size(), "product"));
    }
  }
}
