package org.veilcard.cli.credential;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.Showing;
import org.veilcard.card.Transcript;
import org.veilcard.cli.common.CardTime;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.common.ProfileOption;
import org.veilcard.cli.common.SchemeNames;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.SimulatedCard;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
      description = "${COMPLETION-CANDIDATES}. Default: the profile's first strong one.")
  private @Nullable Scheme scheme;

  @Mixin private ProfileOption profile;

  @Option(names = "--all-profiles", description = "Go through every profile.")
  private boolean allProfiles;

  /** One card to show the pass on. */
  private record Stage(PlatformName platform, Profile profile, Scheme scheme) {}

  @Override
  protected void run() throws IOException {
    List<Stage> stages = stages();
    stages.stream().map(Stage::scheme).distinct().forEach(each -> Issuers.warn(io(), each));
    Map<String, Object> values = type().values(VALUES);
    io().print("A transit pass, signed with the published demo key:");
    io().print("  " + Text.values(values, ""));
    List<Object> runs = new ArrayList<>();
    for (Stage stage : stages) {
      SimulatedCard chip;
      try {
        chip = SimulatedCard.blank(stage.platform.platform(), stage.profile);
      } catch (IOException e) {
        if (!chosen.isEmpty() || runs.isEmpty()) {
          throw e;
        }
        // MULTOS comes last, and without a C compiler none of its profiles starts.
        io().warn("Left out " + stage.platform.title() + ". " + e.getMessage());
        break;
      }
      try (chip) {
        runs.add(demonstrate(stage, chip, values));
      }
    }
    io().result(
            Text.object("scheme", stages.get(0).scheme.toString(), "runs", runs),
            "\nTimes are modelled: the cards' operations are counted and priced, not measured.");
  }

  /** Each chosen platform with each chosen profile that it has, and that has the scheme. */
  private List<Stage> stages() {
    if (allProfiles && profile.given().isPresent()) {
      throw Failure.usage("--all-profiles excludes --profile. Leave one out.");
    }
    List<Stage> stages = new ArrayList<>();
    for (PlatformName platform : chosen.isEmpty() ? List.of(PlatformName.values()) : chosen) {
      for (Profile each : allProfiles ? List.of(Profile.values()) : List.of(profile.profile())) {
        each.schemes(platform.platform()).stream()
            .filter(offered -> scheme == null ? !offered.isWeak() : offered == scheme)
            .findFirst()
            .ifPresent(offered -> stages.add(new Stage(platform, each, offered)));
      }
    }
    if (stages.isEmpty()) {
      throw Failure.refused(
          "The profile %s has no %s on this platform. 'card profiles' lists what each has."
              .formatted(profile.profile().label(), scheme == null ? "build" : scheme));
    }
    return stages;
  }

  private static CredentialType type() {
    return CredentialType.parse("transit pass", ATTRIBUTES);
  }

  private Map<String, Object> demonstrate(
      Stage stage, SimulatedCard chip, Map<String, Object> values) throws IOException {
    io().print(
            "\nOn a simulated %s chip with the profile %s, under %s"
                .formatted(stage.platform.title(), stage.profile.label(), stage.scheme));
    Issuer issuer = Issuer.demo(stage.scheme, type());
    Card card = Card.connect(io().traced(chip));
    String pin = randomPin();
    card.personalise(pin, randomPin());
    card.verifyPin(pin);
    Request request = issuer.request("zone", "until");
    Map<String, Object> times = Text.object();

    Batch batch = Batch.of(stage.scheme.has(Capability.TOKENS) ? 2 : 1);
    times.put(
        "issue",
        step("Issued", card.issue(issuer, values, batch, progress -> {}).transcript(), chip));
    Showing showing = card.show(request);
    times.put("show", step("Shown", showing.transcript(), chip));
    if (stage.scheme.has(Capability.PREPARATION)
        && card.info().features().contains(CardInfo.Feature.PREPARED_SHOWINGS)) {
      times.put(
          "prepare",
          step("Prepared ahead", card.prepare(request, 1, progress -> {}).transcript(), chip));
      times.put("show_prepared", step("Shown, prepared", card.show(request).transcript(), chip));
    }
    line("Verifier learnt", "the proof is valid; " + Text.values(showing.attributes(), ""));
    // The issuer of a document recognises each showing of it.
    String identity = stage.scheme.has(Capability.DOCUMENTS) ? "" : ", and which card it was";
    line("Stayed hidden", Text.list(Verdict.hidden(showing.disclosure()), "") + identity);

    Map<String, Object> json = Text.object("platform", stage.platform.toString());
    json.put("profile", stage.profile.label());
    json.put("scheme", stage.scheme.toString());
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
