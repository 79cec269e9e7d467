package org.veilcard.cli.pilot;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.cli.common.Text;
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

  @Override
  protected void run() {
    GtfsImport feed = GtfsImport.read(source);
    makingKeys(progress -> Pilot.create(folder, feed, demoKeys, InstantSource.system(), progress));
    Pilot pilot = pilot();
    Tariff tariff = pilot.tariff();
    long zones =
        tariff.stations().stream().flatMap(station -> station.zones().stream()).distinct().count();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %s in %s, %s."
            .formatted(
                feed.operator(),
                Text.count(tariff.stations().size(), "station"),
                Text.count(zones, "zone"),
                Text.count(tariff.products().size(), "product")));
    feed.summary().forEach(note -> lines.add("- " + note));
    lines.add("These notes are in full in " + pilot.notesFile() + ".");
    lines.add(
        "Check "
            + folder.resolve(Tariff.PRODUCTS)
            + ", then add staff with 'veilcard pilot staff add'.");
    io().result(
            Text.object(
                "operator",
                feed.operator(),
                "stations",
                tariff.stations().size(),
                "zones",
                zones,
                "products",
                tariff.products().stream().map(Product::id).toList(),
                "categories",
                tariff.categories(),
                "notes",
                feed.notes()),
            lines.stream().map(Text::printable).collect(joining("\n")));
  }
}
