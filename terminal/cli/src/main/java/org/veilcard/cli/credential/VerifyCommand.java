package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks a proof file. */
@Command(name = "verify", description = "Check a saved proof.")
public final class VerifyCommand extends Subcommand {
  @Option(
      names = "--issuer",
      required = true,
      paramLabel = "DIR",
      description = "The issuer folder, or its public half.")
  private Path folder;

  @Parameters(paramLabel = "PROOF", description = "A file from 'veilcard show --out'.")
  private Path file;

  @Override
  protected void run() throws IOException {
    PublicIssuer issuer = PublicIssuer.open(folder);
    Proof proof = Proof.read(file);
    Disclosure disclosure = Verdict.reach(io(), () -> Verifier.verifySaved(issuer, proof));
    Issuers.warn(io(), issuer);
    io().result(Verdict.json(disclosure), Verdict.text(disclosure));
    io().print("A saved proof cannot show freshness: anyone who has the file can present it.");
  }
}
