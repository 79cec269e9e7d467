package org.veilcard.cli.bench;

import java.io.IOException;
import java.util.Optional;
import org.veilcard.bench.timing.Trial;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.CardOptions;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.ProgressBar;

/** Gives a trial the card, the PINs and the screen of a command. */
record TrialHost(
    Io io, CardOptions card, PriceOptions prices, Optional<DeskKeys> deskKeys, ProgressBar bar)
    implements Trial.Host {
  @Override
  public Transport connect() throws IOException {
    Transport source = card.open(io).source();
    prices.apply(source);
    return source;
  }

  @Override
  public String userPin() throws IOException {
    return io.pins().user();
  }

  @Override
  public String adminPin() throws IOException {
    return io.pins().admin();
  }

  @Override
  public Transport traced(Transport transport) {
    return io.traced(transport);
  }

  @Override
  public void warn(String message) {
    io.warn(message);
  }

  @Override
  public void starting(int run, int runs) {
    bar.update((run - 1.0) / runs, "run " + run + " of " + runs);
  }
}
