package org.veilcard.cli.card;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.common.PoolOption;
import org.veilcard.cli.common.ProfileOption;
import org.veilcard.cli.common.QuirkNames;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.credentials.RefusedException;
import org.veilcard.simulator.CardFileException;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "new",
    description = {
      "Make a simulated card in a file, and personalise it.",
      "The file holds the card's secrets, and restoring a copy reuses masks: it is for tests and demos."
    })
final class NewCardCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "A file that does not exist yet.")
  private Path file;

  @Option(
      names = "--platform",
      paramLabel = "PLATFORM",
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private PlatformName platform = PlatformName.JAVACARD;

  @Option(
      names = "--operator",
      paramLabel = "DIR",
      description = "Answer only this operator's terminals. Default: any reader.")
  private @Nullable Path operator;

  @Option(names = "--blank", description = "Leave the card blank, as it is after flashing.")
  private boolean blank;

  @Option(
      names = "--quirk",
      split = ",",
      paramLabel = "QUIRK",
      completionCandidates = QuirkNames.class,
      description = "Imitate a real chip: ${COMPLETION-CANDIDATES}.")
  private List<String> quirks = List.of();

  @Mixin private ProfileOption profile;

  @Mixin private PoolOption pool;

  @Option(
      names = "--cut-after",
      paramLabel = "N",
      description = "Cut the power right after the Nth persistent write.")
  private @Nullable Integer cutAfter;

  @Override
  protected void run() throws IOException {
    if (blank && operator != null) {
      throw Failure.usage("A blank card has no operator. Leave out --blank or --operator.");
    }
    CardOptions.checkCut(cutAfter);
    CardSpec spec =
        CardSpec.of(platform.platform())
            .withProfile(profile.profile())
            .with(quirks.stream().map(Quirk::labelled).toArray(Quirk[]::new))
            .withPoolPages(pool.pages());
    boolean resuming = Files.exists(file);
    if (resuming && (blank || !isUnfinished(spec))) {
      throw Failure.usage(file + " already exists. Choose another name, or remove it first.");
    }
    Personalisation personalisation = blank ? null : new Personalisation(io(), operator);
    try (SimulatedCard chip =
        resuming ? SimulatedCard.open(file) : SimulatedCard.create(file, spec)) {
      if (cutAfter != null) {
        chip.cutPowerAfter(cutAfter, false);
      }
      Card card = Card.connect(io().traced(chip));
      Report report = new Report().field("card", file.toString());
      report.line(
          (resuming ? "Personalised the blank card " : "Made the simulated card ") + file + ".");
      String label = spec.profile().label();
      report.add("profile", label, "Profile", label);
      (personalisation == null ? report.identity(card.info()) : personalisation.apply(card, report))
          .print(io());
    }
  }

  /** Whether the file holds just such a card, whose personalisation was interrupted. */
  private boolean isUnfinished(CardSpec spec) throws IOException {
    try (SimulatedCard chip = SimulatedCard.open(file)) {
      return chip.spec().equals(spec) && Personalisation.isBlank(Card.connect(chip));
    } catch (CardFileException | RefusedException other) {
      return false;
    }
  }
}
