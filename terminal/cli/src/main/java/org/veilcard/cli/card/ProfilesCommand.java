package org.veilcard.cli.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.footprint.Footprint;
import picocli.CommandLine.Command;

@Command(
    name = "profiles",
    description = "List the builds of the card's code, with their schemes and sizes.")
final class ProfilesCommand extends Subcommand {
  private static final String ROW = "%-9s %-13s %7s %8s %6s %6s  %s%n";
  private static final String BASIS =
      """

      Bytes. Objects include the default pool, and Stack is the most frames of any command.
      A Java Card takes that much RAM where it can, and runs with less: see docs/hardware.md.
      Java Card: code from Oracle's converter, the rest from the simulator. MULTOS: estimates.""";

  @Override
  protected void run() throws IOException {
    List<Map<String, Object>> rows = new ArrayList<>();
    StringBuilder table =
        new StringBuilder(
            ROW.formatted("Platform", "Profile", "Code", "Objects", "RAM", "Stack", "Schemes"));
    for (PlatformName platform : PlatformName.values()) {
      for (Profile profile : Profile.values()) {
        List<String> schemes =
            profile.schemes(platform.platform()).stream().map(Scheme::toString).toList();
        if (!schemes.isEmpty()) {
          Footprint size = Footprint.of(platform.platform(), profile);
          rows.add(json(platform, profile, schemes, size));
          table.append(
              ROW.formatted(
                  platform,
                  profile.label(),
                  grouped(size.codeBytes()),
                  grouped(size.objectBytes()),
                  grouped(size.ramBytes()),
                  size.deepestStack().isEmpty() ? "" : size.deepestStack().size(),
                  String.join(", ", schemes)));
        }
      }
    }
    io().result(rows, table + BASIS);
  }

  private static Map<String, Object> json(
      PlatformName platform, Profile profile, List<String> schemes, Footprint size) {
    Map<String, Object> row = Text.object("name", profile.label(), "platform", platform.toString());
    row.put("schemes", schemes);
    row.put("code_bytes", size.codeBytes());
    row.put("object_bytes", size.objectBytes());
    row.put("ram_bytes", size.ramBytes());
    if (!size.deepestStack().isEmpty()) {
      row.put("deepest_stack", size.deepestStack());
    }
    return row;
  }

  private static String grouped(int bytes) {
    return String.format(Locale.ROOT, "%,d", bytes);
  }
}
