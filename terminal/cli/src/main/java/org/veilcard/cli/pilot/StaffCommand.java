package org.veilcard.cli.pilot;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Role;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "staff",
    description = "Manage who may log in.",
    subcommands = {
      StaffCommand.Add.class,
      StaffCommand.Assign.class,
      StaffCommand.Remove.class,
      StaffCommand.Show.class
    })
final class StaffCommand {
  private static final String PASSWORD_VARIABLE = "VEILCARD_PASSWORD";
  private static final String ROLES = "read-only, clerk, supervisor or administrator.";

  @Command(
      name = "add",
      description =
          "Add an account, or change its password. Asks for it, or reads "
              + PASSWORD_VARIABLE
              + ".")
  static final class Add extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME")
    private String name;

    @Option(
        names = "--role",
        paramLabel = "ROLE",
        description =
            ROLES + " The first account is an administrator by default, and later ones are clerks.")
    private @Nullable String role;

    @Override
    void run(Office office) throws IOException {
      Role granted = role == null ? office.staff().usualRole(name) : Role.parse(role);
      String password = io().pins().secret("new password", PASSWORD_VARIABLE);
      if (!password.equals(io().pins().secret("same again", PASSWORD_VARIABLE))) {
        throw Failure.usage("The two entries differ, so no password was set. Try again.");
      }
      office.staff().setPassword(name, password, granted);
      record(office, "Password set", name + ", " + granted);
      io().result(
              Text.object("staff", name, "role", granted.toString()),
              name + " can log in, as " + granted + ".");
    }
  }

  @Command(name = "role", description = "Change what an account may do.")
  static final class Assign extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME")
    private String name;

    @Parameters(index = "2", paramLabel = "ROLE", description = ROLES)
    private String role;

    @Override
    void run(Office office) {
      Role granted = Role.parse(role);
      office.staff().setRole(name, granted);
      record(office, "Role changed", name + ", " + granted);
      io().result(
              Text.object("staff", name, "role", granted.toString()),
              name + " has the role " + granted + ".");
    }
  }

  @Command(name = "remove", description = "Remove an account, and end its sessions.")
  static final class Remove extends OfficeCommand {
    @Parameters(index = "1", paramLabel = "NAME")
    private String name;

    @Override
    void run(Office office) {
      office.staff().remove(name);
      record(office, "Account removed", name);
      io().result(Map.of("removed", name), name + " can no longer log in.");
    }
  }

  @Command(name = "list", description = "List the accounts.")
  static final class Show extends OfficeCommand {
    @Override
    void run(Office office) {
      List<String> lines =
          office.staff().accounts().stream()
              .map(
                  a ->
                      a.name()
                          + ": "
                          + a.role()
                          + (a.suspended() ? ", suspended since a restore" : ""))
              .toList();
      io().result(office.staff().names(), Text.list(lines, "There are no accounts."));
    }
  }
}
