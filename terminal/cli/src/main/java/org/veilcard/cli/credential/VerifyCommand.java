package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Checks a proof file. */
@Command(
    name = "verify",
    description = {
      "Check that a saved proof answers a request, given as it was to 'show'.",
      "With one --issuer and nothing else, the proof may disclose any attributes."
    },
    footer = "%nExample: veilcard verify --issuer pass --where 'born<=2008-12-25' proof.json")
public final class VerifyCommand extends Subcommand {
  @Mixin private RequestOptions what;

  @Parameters(paramLabel = "PROOF", description = "A file from 'veilcard show --out'.")
  private Path file;

  @Override
  protected void run() throws IOException {
    Request given = what.request();
    Proof proof = Proof.read(file);
    Request request =
        what.leavesDisclosureOpen()
            ? what.disclosingAs(given.issuer(), proof).orElse(given)
            : given;
    Disclosure disclosure =
        Verdict.reach(
            io(),
            () -> {
              requireSameRequest(request, proof);
              return Verifier.verifySaved(request, proof);
            });
    Verdict.warn(io(), request);
    io().result(Verdict.json(disclosure), Verdict.text(disclosure));
    io().print("A saved proof cannot show freshness: anyone who has the file can present it.");
  }

  /** A proof does not say what it proves, or its maker could choose the scope and the bounds. */
  static void requireSameRequest(Request request, Proof proof) {
    if (!Arrays.equals(request.context(), proof.context())) {
      throw new RefusedException(
          "The proof was made for another issuer or request than: "
              + request
              + ".\nGive the options that 'show' had, in the same order, or its --policy.");
    }
  }
}
