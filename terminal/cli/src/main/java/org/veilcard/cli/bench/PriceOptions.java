package org.veilcard.cli.bench;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.EncodingOption;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the prices behind modelled times. */
final class PriceOptions {
  @Option(
      names = "--chip",
      paramLabel = "CHIP",
      description =
          "The prices: sle78 (MULTOS), j3r180 or j3r180-slow (Java Card), or a CSV price list.")
  private @Nullable String chip;

  @Option(
      names = "--link",
      paramLabel = "LINK",
      description =
          "contact, 106, 424 or 848. Default: the card's or the list's own, or else contact for"
              + " MULTOS and 424 for Java Card.")
  private @Nullable String link;

  @Mixin private EncodingOption encoding;

  Optional<Chip> chip() {
    return Optional.ofNullable(chip).map(name -> Chip.load(name, encoding.charset()));
  }

  Optional<ReaderLink> link() {
    return Optional.ofNullable(link).map(ReaderLink::of);
  }

  /** Gives a simulated card these prices. Any other card is left alone. */
  void apply(Transport card) throws IOException {
    if (card instanceof SimulatedCard simulated) {
      try {
        Optional<Chip> own = chip();
        simulated.priceAs(
            own.orElse(simulated.meter().chip()),
            link().or(() -> own.map(Chip::usualLink)).orElse(simulated.meter().link()));
      } catch (IllegalArgumentException e) {
        card.close();
        throw e;
      }
    }
  }
}
