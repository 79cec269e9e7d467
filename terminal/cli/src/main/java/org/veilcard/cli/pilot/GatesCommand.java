package org.veilcard.cli.pilot;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Text;
import org.veilcard.hosting.Tls;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Reports;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "gates",
    description = "Manage which gates may sync.",
    subcommands = {GatesCommand.Add.class, GatesCommand.Revoke.class, GatesCommand.Show.class})
final class GatesCommand {
  @Command(name = "add", description = "Give a gate its key, in a folder to copy to its machine.")
  static final class Add extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "The gate's name.")
    private String name;

    @Option(
        names = "--station",
        required = true,
        paramLabel = "ID",
        description = "As in stations.csv.")
    private String station;

    @Option(
        names = "--out",
        required = true,
        paramLabel = "GATE",
        description = "The gate's new folder.")
    private Path out;

    @Option(
        names = "--office",
        paramLabel = "URL",
        description = "Where the gate finds the back office (${DEFAULT-VALUE}).")
    private URI address = URI.create("http://127.0.0.1:" + ServeCommand.DEFAULT_PORT);

    @Option(
        names = "--trust",
        paramLabel = "PEM",
        description = "The office's certificate, if no public authority signed it.")
    private @Nullable Path certificate;

    @Override
    void run(Office office) {
      String trusted = certificate == null ? "" : Tls.certificatesOnly(certificate);
      office.addGate(out, name, station, address, trusted);
      record(office, "Gate added", name + " at " + station);
      io().result(
              Map.of("gate", name, "folder", out.toString()),
              "Move %s to the gate, and run there: veilcard pilot gate %s --reader NAME"
                  .formatted(out, out));
    }
  }

  @Command(name = "revoke", description = "Refuse a gate's key from now on.")
  static final class Revoke extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "The gate's name.")
    private String name;

    @Override
    void run(Office office) {
      office.gates().revoke(name);
      record(office, "Gate revoked", name);
      io().result(
              Map.of("revoked", name),
              name + " can no longer sync. If it was stolen, also rotate the gate key.");
    }
  }

  @Command(name = "list", description = "List the gates and their state.")
  static final class Show extends OfficeCommand {
    record Line(String gate, String station, String state, long taps) {
      String text() {
        return Text.printable(
            "%s at %s: %s, %s".formatted(gate, station, state, Text.count(taps, "tap")));
      }
    }

    @Override
    void run(Office office) {
      List<Line> lines =
          office.gateWatch().over(Reports.Days.ALL).stream()
              .map(g -> new Line(g.name(), g.station(), g.state(), g.counts().taps()))
              .toList();
      String text = lines.stream().map(Line::text).collect(joining("\n"));
      io().result(lines, lines.isEmpty() ? "There are no gates." : text);
    }
  }
}
