package org.veilcard.cli.credential;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.SchemeNames;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "new",
    description = "Make an issuer: a credential type and the key that signs it.",
    footer = "%nExample: veilcard issuer new pass --attributes zone:int,until:date,born:date:pin")
final class NewIssuerCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  private Path folder;

  @Option(
      names = "--scheme",
      paramLabel = "SCHEME",
      completionCandidates = SchemeNames.class,
      description = "${COMPLETION-CANDIDATES}. Default: idemix-2048.")
  private @Nullable Scheme scheme;

  @Option(
      names = "--attributes",
      required = true,
      paramLabel = "NAME:KIND,...",
      description =
          "Up to 10, 15 for bbs or 64 for sd-jwt, of the kinds text, int, date and bool. Add :pin to one that"
              + " needs the user PIN, or :nogate to one that gates may not ask for.")
  private List<String> attributes;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The credential's name. Default: that of DIR.")
  private @Nullable String name;

  @Option(names = "--no-gates", description = "Gates may not ask for this credential at all.")
  private boolean hiddenFromGates;

  @Option(names = "--revocable", description = "Idemix credentials that the issuer can revoke.")
  private boolean revocable;

  @Option(
      names = "--device",
      description = "U-Prove tokens bound to the card's Device key, which gives them pseudonyms.")
  private boolean device;

  @Option(
      names = "--pass",
      description =
          "A bbs type for an operator's cards that always discloses everything, with a quicker"
              + " proof.")
  private boolean pass;

  @Option(
      names = "--token-info",
      paramLabel = "TEXT",
      description =
          "U-Prove's TI, which every showing reveals: a product and period, never a serial.")
  private String tokenInformation = "";

  @Option(names = "--public-key", paramLabel = "XML", description = "Import this IRMA public key.")
  private @Nullable Path publicKey;

  @Option(
      names = "--private-key",
      paramLabel = "XML",
      description = "Import this IRMA private key.")
  private @Nullable Path privateKey;

  @Option(names = "--demo-key", description = "Use the published demo key, to try things at once.")
  private boolean demoKey;

  @Override
  protected void run() {
    if (publicKey == null && privateKey == null) {
      report(
          create(Objects.requireNonNullElse(scheme, Scheme.IDEMIX_2048)).publicHalf(),
          "It holds the private key.");
    } else if (publicKey == null || demoKey) {
      throw Failure.usage(
          "To import a key, give --public-key, with --private-key if you issue, and no --demo-key.");
    } else if (privateKey == null) {
      PublicIssuer verifier = PublicIssuer.importIrma(type(), publicKey);
      requireScheme(verifier, publicKey);
      verifier.save(folder);
      report(verifier, "It holds no private key, so it verifies and cannot issue.");
    } else {
      Issuer issuer = Issuer.importIrma(type(), publicKey, privateKey);
      requireScheme(issuer.publicHalf(), publicKey);
      issuer.save(folder);
      report(issuer.publicHalf(), "It holds the private key.");
    }
  }

  private void report(PublicIssuer issuer, String contents) {
    Issuers.warn(io(), issuer);
    IssuerCommand.describe(io(), "Made the issuer " + folder + ". " + contents, issuer);
  }

  private Issuer create(Scheme chosen) {
    if (demoKey) {
      Issuer issuer = Issuer.demo(chosen, type());
      issuer.save(folder);
      return issuer;
    }
    try (ProgressBar bar = io().progress("Generating the key")) {
      return Issuer.create(
          folder, chosen, type(), (stage, fraction) -> bar.update(fraction, stage));
    }
  }

  private void requireScheme(PublicIssuer issuer, Path publicXml) {
    if (scheme != null && scheme != issuer.scheme()) {
      throw Failure.usage(
          "%s is an %s key, not %s. Change --scheme or leave it out."
              .formatted(publicXml, issuer.scheme(), scheme));
    }
  }

  private CredentialType type() {
    CredentialType type =
        CredentialType.parse(name != null ? name : nameOfFolder(), String.join(",", attributes))
            .withTokenInformation(tokenInformation.getBytes(StandardCharsets.UTF_8));
    type = revocable ? type.revocable() : type;
    type = device ? type.deviceProtected() : type;
    type = pass ? type.asPass() : type;
    return hiddenFromGates ? type.hiddenFromGates() : type;
  }

  /**
   * A folder may have any name, so only the characters that a credential's name allows are kept.
   */
  private String nameOfFolder() {
    String last = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "");
    String kept =
        last.replaceAll("[^\\p{L}\\p{M}\\p{N}._-]+", " ").replaceFirst("(.{32}).+", "$1").strip();
    return kept.isEmpty() ? "credential" : kept;
  }
}
