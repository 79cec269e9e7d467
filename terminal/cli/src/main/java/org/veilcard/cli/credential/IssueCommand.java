package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.Result;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.internal.Choices;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Issues a credential. */
@Command(
    name = "issue",
    description = "Issue a credential to a card.",
    footer = "%nExample: veilcard issue --card my.card --issuer pass zone=2 born=1990-01-31")
public final class IssueCommand extends Subcommand {
  private static final int DEFAULT_TOKENS = 10;

  @Option(
      names = "--issuer",
      required = true,
      paramLabel = "DIR",
      description = "The issuer folder.")
  private Path folder;

  @Option(
      names = "--tokens",
      paramLabel = "N",
      description =
          "How many U-Prove tokens to add; each is shown once. Default: " + DEFAULT_TOKENS + ".")
  private @Nullable Integer tokens;

  @Parameters(paramLabel = "NAME=VALUE", description = "A value for each attribute.")
  private List<String> assignments = List.of();

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    Issuer issuer = Issuer.open(folder);
    Map<String, Object> values = issuer.type().values(parseAssignments());
    Batch batch = batch(issuer);
    try (Visit visit = access.timedVisit(io())) {
      Result<Integer> issued = issue(visit, issuer, values, batch);
      Issuers.warn(io(), issuer.publicHalf());
      CardTime time = new CardTime(issued.transcript(), visit.connection().source());
      Map<String, Object> json =
          Text.object(
              "name",
              issuer.type().name(),
              "scheme",
              issuer.scheme().toString(),
              "attributes",
              values,
              "timing",
              time.json());
      String what = "a credential";
      if (issuer.scheme().usesTokens()) {
        json.put("tokens", issued.value());
        what = Text.count(issued.value(), "token");
      }
      io().result(
              json,
              "Issued %s of '%s' (%s).\n".formatted(what, issuer.type().name(), issuer.scheme())
                  + Text.row("Values", Text.values(values, ""))
                  + Text.row("Card time", time.text()));
    }
  }

  private Result<Integer> issue(Visit visit, Issuer issuer, Map<String, Object> values, Batch batch)
      throws IOException {
    Card card = visit.toIssue();
    try (Tracker tracker = new Tracker(io().progress("Issuing"), "token")) {
      try {
        return card.issue(issuer, values, batch, tracker);
      } catch (IOException | RefusedException e) {
        // Even a desk needs the holder's consent to add to tokens that have guarded values.
        if (e instanceof CardRefusedException refusal
            && refusal.reason() == CardRefusedException.Reason.NOT_ALLOWED) {
          return visit.asUser().issue(issuer, values, batch, tracker);
        }
        throw tracker.interrupted(e);
      }
    }
  }

  private Batch batch(Issuer issuer) {
    if (issuer.scheme().usesTokens()) {
      return Batch.of(tokens == null ? DEFAULT_TOKENS : tokens);
    }
    if (tokens != null) {
      throw Failure.usage(
          "An "
              + issuer.scheme()
              + " credential can be shown any number of times. Leave out --tokens.");
    }
    return Batch.of(1);
  }

  private Map<String, String> parseAssignments() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2) {
        throw Failure.usage(
            Choices.quote(assignment)
                + " has no value. Write NAME=VALUE, in quotes if it has spaces.");
      }
      if (values.put(parts[0], parts[1]) != null) {
        throw Failure.usage(
            "The attribute " + Choices.quote(parts[0]) + " is given twice. Give it once.");
      }
    }
    return values;
  }
}
