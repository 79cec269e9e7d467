package org.veilcard.cli.card;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Audit;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.LossCode;
import org.veilcard.card.PublishedKeys;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.PublicIssuer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description = "See that nothing on a card marks its holder, and who has tried to recognise it.")
final class AuditCommand extends Subcommand {
  private static final String LOSS_CODE = "VEILCARD_LOSS_CODE";

  @Option(
      names = "--issuer",
      paramLabel = "DIR",
      description = "A published issuer. Repeat it for each.")
  private List<Path> folders = List.of();

  @Option(
      names = "--published",
      paramLabel = "FILE",
      description = "The operator's published.json, or its folder.")
  private @Nullable Path published;

  @Option(
      names = "--loss-code",
      description = "Check that the loss code is yours, from a prompt or " + LOSS_CODE + ".")
  private boolean withLossCode;

  @Option(
      names = "--wrong-guesses",
      paramLabel = "N",
      description = "Do not warn of this many wrong guesses, which you can explain.")
  private int knownWrongGuesses;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    List<PublicIssuer> issuers = folders.stream().map(PublicIssuer::open).toList();
    PublishedKeys keys = published == null ? null : PublishedKeys.read(published);
    if (withLossCode && keys == null) {
      throw Failure.usage("Only an operator's card has a loss code. Add --published.");
    }
    LossCode own = withLossCode ? LossCode.parse(io().pins().secret("loss code", LOSS_CODE)) : null;
    Audit audit;
    try (Visit visit = access.holderVisit(io())) {
      if ((keys != null) != (visit.card().info().state() == CardInfo.State.OPERATOR)) {
        throw Failure.usage(
            keys == null
                ? "This is an operator's card. Add --published with the operator's published.json."
                : "This card belongs to no operator. Leave out --published.");
      }
      Card card = visit.asUser();
      audit =
          (keys == null ? card.audit(issuers) : card.audit(issuers, keys, own, knownWrongGuesses))
              .value();
    }
    List<Audit.Finding> findings = audit.findings();
    io().result(
            Text.object(
                "passed", audit.passed(),
                "findings",
                    findings.stream()
                        .map(f -> Text.object("level", Report.label(f.level()), "text", f.text()))
                        .toList()),
            findings.stream()
                    .map(f -> Text.row(Report.label(f.level()), Text.printable(f.text())))
                    .collect(Collectors.joining())
                + (audit.passed() ? "The card holds only published keys and types." : ""));
    if (!audit.passed()) {
      throw Failure.refused(
          "The audit has warnings. Check that you gave every --issuer, --loss-code if you have one, and --wrong-guesses for those that you can explain; then ask the operator.");
    }
  }
}
