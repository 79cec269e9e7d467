package org.veilcard.cli.pilot;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.office.Office;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "staff",
    description = "Manage who may log in.",
    subcommands = {StaffCommand.Add.class, StaffCommand.Remove.class, StaffCommand.Show.class})
final class StaffCommand {
  private static final String PASSWORD_VARIABLE = "VEILCARD_PASSWORD";

  @Command(
      name = "add",
      description =
          "Add an account, or change its password. Asks for it, or reads "
              + PASSWORD_VARIABLE
              + ".")
  static final class Add extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME")
    private String name;

    @Override
    void run(Office office) throws IOException {
      String password = io().pins().secret("new password", PASSWORD_VARIABLE);
      if (!password.equals(io().pins().secret("same again", PASSWORD_VARIABLE))) {
        throw Failure.usage("The two entries differ, so no password was set. Try again.");
      }
      office.staff().setPassword(name, password);
      io().result(Map.of("staff", name), name + " can log in.");
    }
  }

  @Command(name = "remove", description = "Remove an account, and end its sessions.")
  static final class Remove extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME")
    private String name;

    @Override
    void run(Office office) {
      office.staff().remove(name);
      io().result(Map.of("removed", name), name + " can no longer log in.");
    }
  }

  @Command(name = "list", description = "List the accounts.")
  static final class Show extends OfficeCommand {
    @Override
    void run(Office office) {
      List<String> names = office.staff().names();
      io().result(names, Text.list(names, "There are no accounts."));
    }
  }
}
