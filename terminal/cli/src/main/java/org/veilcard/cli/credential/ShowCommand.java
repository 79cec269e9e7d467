package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.Showing;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.cli.common.Visit.Role;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a showing and verifies it. */
@Command(
    name = "show",
    description = "Have a card prove credentials and statements about them, and verify the proof.",
    footer = {
      "%nExample: veilcard show --card my.card --issuer pass --disclose zone",
      "         veilcard show --card my.card --issuer pass --where 'born<=2008-12-25'"
    })
public final class ShowCommand extends Subcommand {
  @Mixin private RequestOptions what;

  @Option(
      names = "--out",
      paramLabel = "PROOF",
      description = "Save the proof. Replaces nothing but an older proof.")
  private @Nullable Path out;

  @Mixin private FreshnessOptions freshness;
  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    Request request = what.request();
    Optional<Challenge> given = freshness.nonce().map(nonce -> Challenge.of(request, nonce));
    if (out != null) {
      requireWritable(out);
    }
    try (Visit visit = access.timedVisit(io())) {
      Card card = visit.cardFor(Role.GATE, Role.DESK);
      if (visit.role() == Role.GATE) {
        requirePlain(request);
      } else if (request.needsPin()) {
        visit.asUser();
      } else {
        visit.introduceDesk(true);
      }
      Showing showing =
          Verdict.reach(
              io(),
              () -> {
                Witnesses.update(visit, request);
                return given.isPresent()
                    ? card.show(given.get(), freshness.verifier())
                    : card.show(request, freshness.verifier());
              });
      if (out != null) {
        SafeFiles.replacePrivate(out, showing.proof().toJson().getBytes(StandardCharsets.UTF_8));
      }
      Verdict.warn(io(), request);
      CardTime time = new CardTime(showing.transcript(), visit.connection().source());
      Map<String, Object> json = Verdict.json(showing.disclosure());
      json.put("prepared", showing.prepared());
      json.put("timing", time.json());
      io().result(
              json,
              Verdict.text(showing.disclosure())
                  + Text.row("Showing", showing.prepared() ? "prepared" : "computed afresh")
                  + Text.row("Card time", time.text()));
    }
  }

  private static void requirePlain(Request request) {
    if (!request.isPlain()) {
      throw Failure.refused(
          "A gate may ask only for one credential's attributes.\nUse --desk DIR for more"
              + (request.issuers().stream().anyMatch(each -> each.type().isRevocable())
                  ? ", or --allow-revoked to leave out the check of revocation."
                  : "."));
    }
  }

  /** Checked first, as a showing may spend a token. */
  private static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw Failure.usage(
          "Cannot write " + file + ": its folder is missing or read-only. Choose another.");
    }
    if (Files.exists(file) && !isProofOrEmpty(file)) {
      throw Failure.usage(file + " already exists and is not a proof. Choose another name.");
    }
  }

  private static boolean isProofOrEmpty(Path file) {
    try {
      if (Files.isRegularFile(file) && Files.size(file) > 0) {
        Proof.read(file);
      }
      return Files.isRegularFile(file);
    } catch (IOException | BadInputException other) {
      return false;
    }
  }
}
