package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
  @Mixin private FreshnessOptions freshness;

  @Parameters(paramLabel = "PROOF", description = "A file from 'veilcard show --out'.")
  private Path file;

  @Override
  protected void run() throws IOException {
    Request given = what.request();
    Proof proof = Proof.read(file, what.clauses().encoding());
    Optional<byte[]> nonce = freshness.nonce();
    Disclosure disclosure = Verdict.reach(io(), () -> check(given, proof, nonce));
    Verdict.warn(io(), disclosure.request());
    io().result(Verdict.json(disclosure), Verdict.text(disclosure));
    if (nonce.isEmpty()) {
      io().print(
              "Without --nonce a saved proof cannot show freshness: anyone who has the file can present it.");
    }
  }

  private Disclosure check(Request given, Proof proof, Optional<byte[]> nonce) {
    if (nonce.isPresent() && !Arrays.equals(nonce.get(), proof.nonce())) {
      throw new RefusedException("The proof answers another nonce; it may be a replay.");
    }
    Request request = what.namesOnlyAnIssuer() ? claimed(given, proof) : given;
    requireSameRequest(request, proof);
    return nonce.isPresent()
        ? freshness.verifier().accept(request, proof)
        : Verifier.verifySaved(request, proof);
  }

  /**
   * Returns whatever the file says that it proves, which must cover revocation if {@code least}
   * does.
   */
  private Request claimed(Request least, Proof proof) {
    Request claimed = proof.claimedRequest(least.issuer());
    List<String> required = least.clauses().claims();
    if (isUnrevoked(least) && !isUnrevoked(claimed)) {
      throw new RefusedException(
          "The proof does not show that the credential is not revoked.\n"
              + "Ask for one that does, or add --allow-revoked.");
    }
    if (!required.containsAll(claimed.clauses().claims())) {
      io().warn("The file chose these statements. To require your own, give them as options.");
    }
    return claimed;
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
