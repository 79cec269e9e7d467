package org.veilcard.cli.credential;

import java.util.function.Consumer;
import org.veilcard.card.CardProgress;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.ProgressBar;
import org.veilcard.cli.common.Text;

/** Follows work that a card keeps piece by piece, so that a failure can say how far it came. */
final class Tracker implements Consumer<CardProgress>, AutoCloseable {
  private final ProgressBar bar;
  private final String piece;
  private int done;

  Tracker(ProgressBar bar, String piece) {
    this.bar = bar;
    this.piece = piece;
  }

  @Override
  public void accept(CardProgress progress) {
    done = progress.done();
    if (progress.total() > 1) {
      long seconds = progress.timeLeft().plusMillis(999).toSeconds();
      String left = done == 0 || done == progress.total() ? "" : ", about " + seconds + " s left";
      bar.update((double) done / progress.total(), done + "/" + progress.total() + left);
    }
  }

  Failure interrupted(Exception cause) {
    Failure failure = Failure.of(cause);
    return done == 0
        ? failure
        : failure.followedBy(
            "The card keeps the " + Text.count(done, piece) + " finished before that.");
  }

  @Override
  public void close() {
    bar.close();
  }
}
