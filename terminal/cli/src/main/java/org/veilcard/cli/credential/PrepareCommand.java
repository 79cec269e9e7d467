package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.Result;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Fills a card with prepared showings. */
@Command(name = "prepare", description = "Have a card compute showings ahead, for fast taps.")
public final class PrepareCommand extends Subcommand {
  @Option(
      names = "--issuer",
      required = true,
      paramLabel = "DIR",
      description = "The issuer folder, or its public half.")
  private Path folder;

  @Option(
      names = "--disclose",
      split = ",",
      paramLabel = "NAME",
      description = "The attributes to disclose. Default: none, or all of a pass.")
  private List<String> disclosed = List.of();

  @Option(names = "--count", paramLabel = "N", description = "How many showings to add.")
  private @Nullable Integer count;

  @Option(
      names = "--discard",
      description = "Instead, drop the Idemix showings prepared for this disclosure.")
  private boolean discard;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    if (discard == (count != null) || (count != null && count < 1)) {
      throw Failure.usage("Give --count N, with N at least 1, or else --discard.");
    }
    PublicIssuer issuer = PublicIssuer.open(folder);
    List<String> names = disclosed.isEmpty() ? Issuers.leastDisclosed(issuer) : disclosed;
    Request request =
        Request.of(issuer, names.stream().filter(n -> !n.isBlank()).toList()).allowRevoked();
    if (count != null && issuer.type().isRevocable()) {
      io().warn(
              "Prepared showings do not check revocation. Only 'show --allow-revoked' uses them.");
    }
    try (Visit visit = access.timedVisit(io())) {
      if (count == null) {
        visit.toIssue().discardPrepared(request);
        io().result(Text.object("discarded", true), "Discarded the showings of " + request + ".");
      } else {
        prepare(visit, request, count);
      }
    }
  }

  private void prepare(Visit visit, Request request, int wanted) throws IOException {
    Card card = visit.toIssue();
    Result<Integer> prepared;
    try (Tracker tracker = new Tracker(io().progress("Preparing"), "showing")) {
      try {
        prepared = card.prepare(request, wanted, tracker);
      } catch (IOException | RefusedException e) {
        throw tracker.interrupted(e);
      }
    }
    if (prepared.value() < wanted) {
      io().warn(
              "The card had room%s for only %s of the %s."
                  .formatted(
                      request.issuer().scheme().has(Capability.TOKENS) ? " and tokens" : "",
                      prepared.value(),
                      wanted));
    }
    CardTime time = new CardTime(prepared.transcript(), visit.connection().source());
    io().result(
            Text.object("prepared", prepared.value(), "requested", wanted, "timing", time.json()),
            "Prepared %s of %s.\n".formatted(Text.count(prepared.value(), "showing"), request)
                + Text.row("Card time", time.text()));
  }
}
