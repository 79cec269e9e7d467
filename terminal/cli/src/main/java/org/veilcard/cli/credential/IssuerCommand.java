package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands on issuer folders. */
@Command(
    name = "issuer",
    description = "Make, inspect and publish issuers, and revoke their credentials.",
    subcommands = {
      NewIssuerCommand.class,
      IssuerCommand.Info.class,
      IssuerCommand.Publish.class,
      RevocationCommands.Revoke.class,
      RevocationCommands.References.class
    })
public final class IssuerCommand {
  static void describe(Io io, String heading, PublicIssuer issuer) {
    List<String> attributes =
        issuer.type().ownAttributes().stream().map(Attribute::toString).toList();
    Map<String, Object> json =
        Text.object(
            "name", issuer.type().name(),
            "scheme", issuer.scheme().toString(),
            "attributes", attributes,
            "type_id", issuer.typeId(),
            "key_fingerprint", issuer.keyFingerprint(),
            "demo", issuer.isDemo(),
            "revocable", issuer.type().isRevocable(),
            "device", issuer.type().isDeviceProtected(),
            "pass", issuer.type().isPass());
    String text =
        heading
            + "\n"
            + Text.row("Credential", issuer.type().name())
            + Text.row("Scheme", issuer.scheme())
            + Text.row("Attributes", String.join(", ", attributes))
            + Text.row("Type id", issuer.typeId())
            + Text.row("Key", issuer.keyFingerprint());
    if (issuer.type().isPass()) {
      text += Text.row("Pass", "yes: issued only at a desk, and shown with all its attributes");
    }
    if (issuer.type().isRevocable()) {
      int revocations = issuer.revocations();
      json.put("revocations", revocations);
      text += Text.row("Revocable", "yes, with " + Text.count(revocations, "revocation"));
    }
    Optional<Instant> sealed = issuer.revocationsValidUntil();
    if (sealed.isPresent()) {
      json.put("revocations_valid_until", sealed.get().toString());
      text += Text.row("Publish by", sealed.get() + ", when copies of the revocations expire");
    } else if (issuer.type().isRevocable()) {
      text +=
          Text.row("Publish by", "now: verifiers refuse a copy whose revocations are not signed");
    }
    Optional<Instant> expiry = issuer.expiry();
    if (expiry.isPresent()) {
      json.put("expiry", expiry.get().toString());
      text += Text.row("Key expires", expiry.get());
    }
    if (issuer.type().isDeviceProtected()) {
      text += Text.row("Device", "tokens are bound to the card's Device key");
    }
    io.result(json, text);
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
      description = "Copy an issuer's public half for verifiers and holders, or refresh a copy.")
  static final class Publish extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The issuer folder.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "TO", description = "A new folder, or an earlier copy.")
    private Path target;

    @Option(
        names = "--valid-days",
        paramLabel = "N",
        description = "How long verifiers rely on these revocations. Default: 30.")
    private @Nullable Integer validDays;

    @Override
    protected void run() {
      PublicIssuer issuer = PublicIssuer.open(folder);
      if (validDays == null) {
        issuer.publish(target);
      } else {
        // Only the private key can sign the revocations anew, and only a revocable type has any.
        Issuer.open(folder).publicHalf().revocations();
        issuer.publish(target, Duration.ofDays(validDays));
      }
      describe(io(), "Wrote " + target + ", which holds no private key.", issuer);
    }
  }
}
