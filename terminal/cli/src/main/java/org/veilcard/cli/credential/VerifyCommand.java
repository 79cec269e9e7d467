package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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
      "With one --issuer and nothing else, it reports whatever the proof proves."
    },
    footer = "%nExample: veilcard verify --issuer pass --where 'born<=2008-12-25' proof.json")
public final class VerifyCommand extends Subcommand {
  @Mixin private RequestOptions what;

  @Parameters(paramLabel = "PROOF", description = "A file from 'veilcard show --out'.")
  private Path file;

  @Override
  protected void run() throws IOException {
    Request given = what.request();
    Proof proof = Proof.read(file, what.clauses().encoding());
    Disclosure disclosure =
        Verdict.reach(
            io(), () -> what.namesOnlyAnIssuer() ? asClaimed(given, proof) : exactly(given, proof));
    Verdict.warn(io(), disclosure.request());
    io().result(Verdict.json(disclosure), Verdict.text(disclosure));
    io().print("A saved proof cannot show freshness: anyone who has the file can present it.");
  }

  private static Disclosure exactly(Request request, Proof proof) {
    requireSameRequest(request, proof);
    return Verifier.verifySaved(request, proof);
  }

  /**
   * Checks whatever the file says that it proves, which must cover revocation if {@code least}
   * does.
   */
  private Disclosure asClaimed(Request least, Proof proof) {
    Disclosure disclosure = Verifier.verifySaved(proof.claimedRequest(least.issuer()), proof);
    List<String> required = least.clauses().claims();
    if (isUnrevoked(least) && !isUnrevoked(disclosure.request())) {
      throw new RefusedException(
          "The proof does not show that the credential is not revoked.\n"
              + "Ask for one that does, or add --allow-revoked.");
    }
    if (!required.containsAll(disclosure.proved())) {
      io().warn("The file chose these statements. To require your own, give them as options.");
    }
    return disclosure;
  }

  private static boolean isUnrevoked(Request request) {
    return request.clauses().only().unrevoked();
  }

  /** As the verifier's own check, but says which request was expected. */
  static void requireSameRequest(Request request, Proof proof) {
    if (!Arrays.equals(request.context(), proof.context())) {
      throw new RefusedException(
          "The proof was made for another issuer or request than: "
              + request
              + ".\nGive the options that 'show' had, in the same order, or its --policy.");
    }
  }
}
