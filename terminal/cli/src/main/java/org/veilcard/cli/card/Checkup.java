package org.veilcard.cli.card;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.SelfTest;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;

/** The result of a card's self-test, beside the schemes that the card had announced. */
public record Checkup(Set<Scheme> announced, Set<Scheme> passing) {
  /** Runs the self-test, and adds its findings to a report. */
  public static Checkup run(Card card, Report report) throws IOException {
    Set<Scheme> announced = card.info().schemes();
    SelfTest test = card.selfTest().value();
    Checkup checkup = new Checkup(announced, test.schemes());
    List<String> missing =
        Arrays.stream(Scheme.values())
            .filter(s -> !test.schemes().contains(s))
            .map(Scheme::toString)
            .toList();
    List<String> routes = test.routes().stream().sorted().map(Report::label).toList();
    List<String> features = card.info().features().stream().sorted().map(Report::label).toList();
    report
        .add("passed", checkup.passed(), "Self-test", checkup.passed() ? "passed" : "FAILED")
        .schemes(test.schemes())
        .add(
            "missing_schemes",
            missing,
            "Missing",
            missing.isEmpty()
                ? "no scheme"
                : Text.list(missing, "") + " (not in the card's profile, or beyond its chip)")
        .add("routes", routes, "Routes", Text.list(routes, "the plain ones"))
        .add("features", features, "Features", Text.list(features, "none"))
        .proofs(card.info())
        .memory(card, card.status().value());
    return checkup;
  }

  /** Fails if the chip runs no scheme, or no longer one that it announces. */
  public void requirePassed() {
    if (!passed()) {
      throw Failure.card(
          passing.isEmpty()
              ? "This chip cannot run any scheme. Use another card; docs/hardware.md names some."
              : "The card fails a scheme that it once passed. Replace it.");
    }
  }

  private boolean passed() {
    return !passing.isEmpty() && passing.containsAll(announced);
  }
}
