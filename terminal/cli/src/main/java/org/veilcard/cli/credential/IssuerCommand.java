package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.List;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.PublicIssuer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Commands on issuer folders. */
@Command(
    name = "issuer",
    description = "Make, inspect and publish issuers.",
    subcommands = {NewIssuerCommand.class, IssuerCommand.Info.class, IssuerCommand.Publish.class})
public final class IssuerCommand {
  static void describe(Io io, String heading, PublicIssuer issuer) {
    List<String> attributes = issuer.type().attributes().stream().map(Attribute::toString).toList();
    io.result(
        Text.object(
            "name", issuer.type().name(),
            "scheme", issuer.scheme().toString(),
            "attributes", attributes,
            "type_id", issuer.typeId(),
            "key_fingerprint", issuer.keyFingerprint(),
            "demo", issuer.isDemo()),
        heading
            + "\n"
            + Text.row("Credential", issuer.type().name())
            + Text.row("Scheme", issuer.scheme())
            + Text.row("Attributes", String.join(", ", attributes))
            + Text.row("Type id", issuer.typeId())
            + Text.row("Key", issuer.keyFingerprint()));
  }

  @Command(
      name = "info",
      description = "Describe an issuer, and check that its key cannot mark holders.")
  static final class Info extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The issuer folder, or its public half.")
    private Path folder;

    @Override
    protected void run() {
      PublicIssuer issuer = PublicIssuer.open(folder);
      Issuers.warn(io(), issuer);
      boolean proven = issuer.checkKey();
      if (!proven) {
        io().warn("The key comes without a proof that it is well formed.");
      }
      describe(
          io(), "The issuer in " + folder + (proven ? " has a well-formed key." : ":"), issuer);
    }
  }

  @Command(
      name = "publish",
      description = "Copy an issuer's public half, for verifiers and holders.")
  static final class Publish extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The issuer folder.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "TO", description = "A new folder for the public half.")
    private Path target;

    @Override
    protected void run() {
      PublicIssuer issuer = PublicIssuer.open(folder);
      issuer.save(target);
      describe(io(), "Wrote " + target + ", which holds no private key.", issuer);
    }
  }
}
