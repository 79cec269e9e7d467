package org.veilcard.cli.credential;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.Showing;
import org.veilcard.card.Transcript;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.common.SchemeNames;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.SimulatedCard;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The whole story on cards in memory, which leaves no file behind. */
@Command(
    name = "demo",
    description = "Issue a transit pass to simulated cards, show it and verify it.")
public final class DemoCommand extends Subcommand {
  private static final String ATTRIBUTES = "name:text,born:date,zone:int,until:date,student:bool";
  private static final Map<String, String> VALUES =
      Map.of(
          "name",
          "A. Rider",
          "born",
          "1990-01-31",
          "zone",
          "2",
          "until",
          "2030-12-31",
          "student",
          "false");

  @Option(
      names = "--platform",
      split = ",",
      paramLabel = "PLATFORM",
      description = "${COMPLETION-CANDIDATES}. Default: both.")
  private List<PlatformName> chosen = List.of();

  @Option(
      names = "--scheme",
      paramLabel = "SCHEME",
      completionCandidates = SchemeNames.class,
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private Scheme scheme = Scheme.IDEMIX_2048;

  @Override
  protected void run() throws IOException {
    Issuers.warn(io(), scheme);
    Issuer issuer = Issuer.demo(scheme, CredentialType.parse("transit pass", ATTRIBUTES));
    Map<String, Object> values = issuer.type().values(VALUES);
    io().print("A transit pass under %s, signed with the published demo key:".formatted(scheme));
    io().print("  " + Text.values(values, ""));
    List<Object> runs = new ArrayList<>();
    for (PlatformName platform : chosen.isEmpty() ? List.of(PlatformName.values()) : chosen) {
      SimulatedCard chip;
      try {
        chip = SimulatedCard.blank(CardSpec.of(platform.platform()));
      } catch (IOException e) {
        if (!chosen.isEmpty() || runs.isEmpty()) {
          throw e;
        }
        io().warn("Left out " + platform.title() + ". " + e.getMessage());
        continue;
      }
      try (chip) {
        runs.add(demonstrate(platform, chip, issuer, values));
      }
    }
    io().result(
            Text.object("scheme", scheme.toString(), "runs", runs),
            "\nTimes are modelled: the cards' operations are counted and priced, not measured.");
  }

  private Map<String, Object> demonstrate(
      PlatformName platform, SimulatedCard chip, Issuer issuer, Map<String, Object> values)
      throws IOException {
    io().print("\nOn a simulated " + platform.title() + " chip");
    Card card = Card.connect(io().traced(chip));
    String pin = randomPin();
    card.personalise(pin, randomPin());
    card.verifyPin(pin);
    Request request = issuer.request("zone", "until");
    Map<String, Object> times = Text.object();

    Batch batch = Batch.of(scheme.has(Capability.TOKENS) ? 2 : 1);
    times.put(
        "issue",
        step("Issued", card.issue(issuer, values, batch, progress -> {}).transcript(), chip));
    Showing showing = card.show(request);
    times.put("show", step("Shown", showing.transcript(), chip));
    if (card.info().features().contains(CardInfo.Feature.PREPARED_SHOWINGS)) {
      times.put(
          "prepare",
          step("Prepared ahead", card.prepare(request, 1, progress -> {}).transcript(), chip));
      times.put("show_prepared", step("Shown, prepared", card.show(request).transcript(), chip));
    }
    line("Verifier learnt", "the proof is valid; " + Text.values(showing.attributes(), ""));
    line(
        "Stayed hidden",
        Text.list(Verdict.hidden(showing.disclosure()), "") + ", and which card it was");

    Map<String, Object> json = Text.object("platform", platform.toString());
    json.putAll(Verdict.json(showing.disclosure()));
    json.putAll(Text.object("hidden", Verdict.hidden(showing.disclosure()), "timing", times));
    return json;
  }

  private Map<String, Object> step(String name, Transcript transcript, SimulatedCard chip) {
    CardTime time = new CardTime(transcript, chip);
    line(name, time.text());
    return time.json();
  }

  private void line(String label, String text) {
    io().print("  %-17s%s".formatted(label, text));
  }

  private static String randomPin() {
    return String.format(Locale.ROOT, "%06d", new SecureRandom().nextInt(1_000_000));
  }
}
