package org.veilcard.cli.credential;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.Issued;
import org.veilcard.card.Result;
import org.veilcard.card.Transcript;
import org.veilcard.cli.card.Report;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Issues a credential. */
@Command(
    name = "issue",
    description = "Issue a credential to a card.",
    footer = {
      "%nWith --after, --pseudonym or --policy, the card first proves what 'show' would ask.",
      "%nExample: veilcard issue --card my.card --issuer pass zone=2 born=1990-01-31",
      "         veilcard issue --card my.card --issuer pass --after id --carry born zone=2"
    })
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
          "How many U-Prove tokens or SD-JWTs to add; each is shown once. Default: "
              + DEFAULT_TOKENS
              + ".")
  private @Nullable Integer tokens;

  @Parameters(paramLabel = "NAME=VALUE", description = "A value for each attribute.")
  private List<String> assignments = List.of();

  @Mixin private OfferOptions terms;
  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    Issuer issuer = Issuer.open(folder);
    Map<String, String> typed = parseAssignments();
    Batch batch = batch(issuer);
    Optional<Request> showing = terms.showing();
    Report report =
        new Report()
            .field("name", issuer.type().name())
            .field("scheme", issuer.scheme().toString());
    if (showing.isPresent() || terms.given() || issuer.type().isRevocable()) {
      makeOffer(issuer, typed, showing, report);
    } else {
      issuePlain(issuer, issuer.type().values(typed), batch, report);
    }
    List<PublicIssuer> issuers = new ArrayList<>(List.of(issuer.publicHalf()));
    showing.ifPresent(request -> issuers.addAll(request.issuers()));
    Issuers.warn(io(), issuers);
    report.print(io());
  }

  private void issuePlain(Issuer issuer, Map<String, Object> values, Batch batch, Report report)
      throws IOException {
    try (Visit visit = access.timedVisit(io())) {
      Result<Integer> issued = issue(visit, issuer, values, batch);
      String what = "a credential";
      if (issuer.scheme().has(Capability.TOKENS)) {
        report.field("tokens", issued.value());
        what = Text.count(issued.value(), "token");
      }
      addValues(report, what, issuer, values);
      addTime(report, visit, issued.transcript());
    }
  }

  private void makeOffer(
      Issuer issuer, Map<String, String> typed, Optional<Request> showing, Report report)
      throws IOException {
    Offer offer = terms.offer(issuer, typed, showing);
    List<String> carried = terms.targets(issuer.type());
    Map<String, Object> values = valuesBeside(carried, issuer.type(), typed);
    try (Visit visit = access.timedVisit(io())) {
      Card card = offer.needsPin() ? visit.toIssueAsUser() : visit.toIssue();
      if (showing.isPresent()) {
        Witnesses.update(visit, showing.get());
      }
      Issued issued = card.issue(offer);
      addValues(report, "a credential", issuer, values);
      if (!carried.isEmpty()) {
        report.add(
            "carried", carried, "Carried", Text.list(carried, "") + ", unseen by the issuer");
      }
      issued
          .reference()
          .ifPresent(text -> report.add("reference", text, "Reference", Text.printable(text)));
      addTime(report, visit, issued.transcript());
      issued.shown().ifPresent(shown -> addShowing(report, shown));
    }
  }

  /** The values of all attributes that are not carried over, checked before a PIN is asked for. */
  private static Map<String, Object> valuesBeside(
      List<String> carried, CredentialType type, Map<String, String> typed) {
    List<Attribute> rest =
        type.ownAttributes().stream().filter(each -> !carried.contains(each.name())).toList();
    return rest.isEmpty() ? Map.of() : CredentialType.of(type.name(), rest).values(typed);
  }

  private static void addValues(Report report, String what, Issuer issuer, Map<String, ?> values) {
    report
        .line("Issued %s of '%s' (%s).".formatted(what, issuer.type().name(), issuer.scheme()))
        .add("attributes", values, "Values", Text.values(values, "none given"));
  }

  private static void addTime(Report report, Visit visit, Transcript transcript) {
    CardTime time = new CardTime(transcript, visit.connection().source());
    report.add("timing", time.json(), "Card time", time.text());
  }

  private void addShowing(Report report, Disclosure shown) {
    Verdict.warnUnchecked(io(), shown.request());
    report.field("shown", Verdict.json(shown)).line("\n" + Verdict.text(shown).strip());
  }

  private Result<Integer> issue(Visit visit, Issuer issuer, Map<String, Object> values, Batch batch)
      throws IOException {
    Card card = issuer.type().isDeviceProtected() ? visit.toIssueAsUser() : visit.toIssue();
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
    if (issuer.scheme().has(Capability.TOKENS)) {
      return Batch.of(tokens == null ? DEFAULT_TOKENS : tokens);
    }
    if (tokens != null) {
      throw Failure.usage(
          "A credential of "
              + issuer.scheme()
              + " can be shown any number of times. Leave out --tokens.");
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
