package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.setup.Pilot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Put a backup, given as DIR, into use. Its accounts and gates stay suspended until you confirm each, since some may have been shut out after it was made.",
      "Run it again to confirm more."
    })
final class RestoreCommand extends OfficeCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "Copy the backup to this new folder, and leave it as it is.")
  private @Nullable Path target;

  @Option(
      names = "--staff",
      paramLabel = "NAME",
      split = ",",
      description = "Accounts that may still log in.")
  private List<String> staff = new ArrayList<>();

  @Option(
      names = "--gates",
      paramLabel = "NAME",
      split = ",",
      description = "Gates that are still yours.")
  private List<String> gates = new ArrayList<>();

  @Option(
      names = "--yes",
      description = "Suspend everything in a copy that 'backup' did not make, without asking.")
  private boolean yes;

  @Override
  Pilot officePilot() {
    Pilot backup = pilot();
    if (target == null) {
      return backup;
    }
    if (namesDatabase()) {
      throw Failure.usage(
          "A backup has a database of its own. Restore it without --database and "
              + DatabaseOption.VARIABLE
              + ", then run 'veilcard pilot move'.");
    }
    SafeFiles.requireVacant(target);
    PilotFiles.copy(backup.folder(), target);
    return Pilot.open(target);
  }

  @Override
  void run(Office office) throws IOException {
    boolean named = !staff.isEmpty() || !gates.isEmpty();
    boolean begun = !office.staff().suspended().isEmpty() || !office.gates().suspended().isEmpty();
    if (!begun || target != null || (yes && !named)) {
      if (target == null && !yes) {
        io().confirm(
                "Nothing here is suspended. Treat this as a restored copy, and suspend every account and gate?",
                "--yes");
      }
      office.recovery().begin();
    }
    requireSuspended("account", staff, office.staff().suspended());
    requireSuspended("gate", gates, office.gates().suspended());
    for (String name : named ? staff : ask("May %s still log in?", office.staff().suspended())) {
      office.staff().confirm(name);
      record(office, "Account confirmed after a restore", name);
    }
    for (String name :
        named ? gates : ask("Is the gate %s still yours?", office.gates().suspended())) {
      office.gates().confirm(name);
      record(office, "Gate confirmed after a restore", name);
    }
    report(office);
  }

  private static void requireSuspended(String what, List<String> names, List<String> suspended) {
    for (String name : names) {
      if (!suspended.contains(name)) {
        throw Failure.usage(
            "No suspended %s is called \"%s\". Those that wait: %s."
                .formatted(what, Text.printable(name), listed(suspended)));
      }
    }
  }

  /** With nobody to ask, nothing is confirmed. */
  private List<String> ask(String question, List<String> names) throws IOException {
    List<String> confirmed = new ArrayList<>();
    for (String name : io().keyboard().attended() ? names : List.<String>of()) {
      if (io().keyboard()
          .ask(question.formatted(name) + " [y/N] ", false)
          .strip()
          .matches("(?i)y|yes")) {
        confirmed.add(name);
      }
    }
    return confirmed;
  }

  private void report(Office office) {
    List<String> accounts = office.staff().suspended();
    List<String> waiting = office.gates().suspended();
    Path restored = office.pilot().folder();
    String text =
        "Serve "
            + restored
            + ". As gates call in, they send their last 30 days again, and bring back reported codes and whatever was shut out or erased.";
    if (!accounts.isEmpty() || !waiting.isEmpty()) {
      text +=
          "\nSuspended accounts: %s. Suspended gates: %s.\nRemove or revoke each, or confirm it with: veilcard pilot restore %s --staff NAME,... --gates NAME,..."
              .formatted(listed(accounts), listed(waiting), restored);
    }
    io().result(Text.object("suspended_staff", accounts, "suspended_gates", waiting), text);
  }

  private static String listed(List<String> names) {
    return names.isEmpty() ? "none" : String.join(", ", names);
  }
}
