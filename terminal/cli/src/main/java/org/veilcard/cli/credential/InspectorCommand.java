package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Commands on inspector folders. */
@Command(
    name = "inspector",
    description = "Make inspectors, who can open attributes that a proof encrypts to them.",
    subcommands = {
      InspectorCommand.New.class,
      InspectorCommand.Publish.class,
      InspectorCommand.Open.class
    })
public final class InspectorCommand {
  private static void describe(Io io, String heading, PublicInspector inspector) {
    io.result(
        Text.object("key_fingerprint", inspector.fingerprint()),
        heading + "\n" + Text.row("Key", inspector.fingerprint()));
  }

  @Command(name = "new", description = "Make an inspector's key.")
  static final class New extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    private Path folder;

    @Override
    protected void run() {
      PublicInspector made = Inspector.create(folder).publicHalf();
      describe(io(), "Made the inspector " + folder + ". It holds the private key.", made);
    }
  }

  @Command(name = "publish", description = "Copy an inspector's public half, for verifiers.")
  static final class Publish extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The inspector folder.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "TO", description = "A new folder for the public half.")
    private Path target;

    @Override
    protected void run() {
      PublicInspector inspector = PublicInspector.open(folder);
      inspector.save(target);
      describe(io(), "Wrote " + target + ", which holds no private key.", inspector);
    }
  }

  @Command(
      name = "open",
      description = "Check a saved proof against its request, and decrypt what it encrypts to DIR.",
      footer = "%nExample: veilcard inspector open court proof.json --policy rental.json")
  static final class Open extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The inspector folder.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "PROOF", description = "A file from 'show --out'.")
    private Path file;

    @Mixin private RequestOptions what;

    @Override
    protected void run() throws IOException {
      Inspector inspector = Inspector.open(folder);
      what.clauses().assumeInspector(folder);
      Request request = what.request();
      Proof proof = Proof.read(file, what.clauses().encoding());
      List<Inspector.Opening> openings =
          Verdict.reach(
              io(),
              () -> {
                VerifyCommand.requireSameRequest(request, proof);
                return inspector.reveal(request, proof);
              });
      io().result(
              Text.object("valid", true, "opened", openings.stream().map(Open::json).toList()),
              "The proof is valid.\n"
                  + String.join("", openings.stream().map(Open::text).toList()));
    }

    private static Map<String, Object> json(Inspector.Opening opening) {
      return Text.object(
          "attribute", opening.attribute(),
          "value", opening.value(),
          "hashed", opening.hashed(),
          "purpose", opening.purpose());
    }

    private static String text(Inspector.Opening opening) {
      String relation = opening.hashed() ? " is a long text with the hash " : " = ";
      return Text.row("Opened", Text.printable(opening.attribute() + relation + opening.value()))
          + Text.row("Purpose", Text.printable(opening.purpose()));
    }
  }
}
