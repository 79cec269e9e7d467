package org.veilcard.cli.flash;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.State;
import org.veilcard.card.CardReader;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.LinkCalibration;
import org.veilcard.card.ReaderTransport;
import org.veilcard.cli.card.Checkup;
import org.veilcard.cli.card.ChipIdentifiers;
import org.veilcard.cli.card.Personalisation;
import org.veilcard.cli.card.Report;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.PoolOption;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.simulator.Profile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** From an empty card to a personalised one. Whatever step fails, it can be run again. */
@Command(
    name = "flash",
    description = {
      "Install Veilcard on a physical card, then check and personalise it.",
      "A Java Card takes GlobalPlatformPro and the card's key, in GP_KEY or in GP_KEY_ENC, GP_KEY_MAC"
          + " and GP_KEY_DEK. MULTOS takes --alu and --alc."
    })
public final class FlashCommand extends Subcommand {
  private static final String AID = AppletPackage.VEILCARD.mainApplet();
  private static final String CALIBRATION = "calibration";

  /** Not the simulator's default, which is larger than any load file known to install. */
  private static final Profile USUAL_PROFILE = Profile.IDEMIX;

  /** Finds readers, which tests replace. */
  interface Readers {
    String fullName(String name) throws IOException;

    Connection connect(String name, Io io) throws IOException;
  }

  @Option(
      names = "--reader",
      required = true,
      paramLabel = "NAME",
      description = "The reader; part of its name will do.")
  private String reader;

  @Option(names = "--dry-run", description = "Print the steps, and touch neither gp nor the card.")
  private boolean dryRun;

  @Option(
      names = "--replace",
      description = "First delete Veilcard from the card, WITH ALL ITS CREDENTIALS.")
  private boolean replace;

  @Option(
      names = "--delete",
      description = "Only delete Veilcard from the card, WITH ALL ITS CREDENTIALS.")
  private boolean delete;

  @Option(
      names = "--operator",
      paramLabel = "DIR",
      description = "Make it this operator's card. Default: an open one.")
  private @Nullable Path operator;

  @Option(names = "--blank", description = "Stop before personalising.")
  private boolean blank;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description =
          "One of 'card profiles', or calibration for the applet of 'card calibrate'. Default:"
              + " idemix.")
  private @Nullable String profileName;

  @Option(
      names = "--cap",
      paramLabel = "FILE",
      description = "The applet. Default: the profile's, from 'make cap'.")
  private @Nullable Path cap;

  @Option(
      names = "--gp",
      paramLabel = "FILE",
      description = "gp.jar, gp.exe or a script. Default: from the PATH.")
  private @Nullable Path gp;

  @Option(names = "--test-key", description = "The card has GlobalPlatform's test key, 4041...4F.")
  private boolean testKey;

  @Mixin private PoolOption pool;

  @Option(
      names = "--alu",
      paramLabel = "FILE",
      description = "MULTOS: the load unit from 'make alu'.")
  private @Nullable Path alu;

  @Option(
      names = "--alc",
      paramLabel = "FILE",
      description = "MULTOS: its load certificate (.alc or .alr).")
  private @Nullable Path alc;

  @Option(
      names = "--adc",
      paramLabel = "FILE",
      description = "MULTOS: the delete certificate (.adc or .adr).")
  private @Nullable Path adc;

  private final Readers readers;

  /** Flashes through PC/SC. */
  public FlashCommand() {
    this(new PcscReaders());
  }

  FlashCommand(Readers readers) {
    this.readers = readers;
  }

  @Override
  protected void run() throws IOException {
    if ((delete && replace) || (blank && operator != null)) {
      throw Failure.usage(
          "--delete excludes --replace, and --blank excludes --operator. Leave one out.");
    }
    // The inputs are judged first, so that a wrong one is named even without a reader.
    Installer installer = installer(reader);
    if (operator != null) {
      DeskKeys.read(operator);
    }
    if (dryRun) {
      printPlan(installer);
      return;
    }
    installer.requireReady();
    String name = readers.fullName(reader);
    Target card = () -> readers.connect(name, io());
    if (delete) {
      installer(name).remove(card);
      io().result(Text.object("deleted", true), contents().title + " is not on the card any more.");
    } else if (contents() == AppletPackage.CALIBRATION) {
      installer(name).install(card);
      io().result(Text.object("profile", CALIBRATION), "The calibration applet is on the card.");
    } else {
      flash(installer(name), card);
    }
  }

  private void flash(Installer installer, Target card) throws IOException {
    Optional<State> found = replace ? Optional.empty() : card.application();
    if (found.isPresent() && found.get() != State.BLANK) {
      throw Failure.refused(
          "The card already has Veilcard, personalised, and was left as it is.\n"
              + "Add --replace to erase it with all its credentials.");
    }
    Personalisation personalisation = blank ? null : new Personalisation(io(), operator);
    // A blank applet holds nothing, and may be another build than the one that is asked for.
    boolean anew = profileName != null || cap != null || pool.pages() != 0;
    if (replace || (found.isPresent() && anew)) {
      installer.remove(card);
    }
    if (found.isPresent() && !anew) {
      io().note("Veilcard is installed but blank, so only the later steps remain.");
    } else {
      installer.install(card);
    }
    finish(card, personalisation);
  }

  private void finish(Target target, @Nullable Personalisation personalisation) throws IOException {
    try (Connection connection = target.connect()) {
      Card card = Card.connect(connection);
      Report report = new Report().line("Veilcard is on the card.");
      Checkup.run(card, report).requirePassed();
      ChipIdentifiers.probe(connection, card.info(), report);
      if (personalisation == null) {
        report.identity(card.info());
      } else {
        personalisation.apply(Card.connect(connection), report);
      }
      report.print(io());
    }
  }

  private void printPlan(Installer installer) {
    List<String> steps = new ArrayList<>();
    if (delete || replace) {
      steps.addAll(installer.removalPlan());
    } else if (contents() == AppletPackage.VEILCARD) {
      steps.add("Stop if the card has a personalised Veilcard");
    }
    if (!delete) {
      steps.addAll(installer.installPlan());
    }
    if (!delete && contents() == AppletPackage.VEILCARD) {
      steps.add(blank ? "Run the self-test" : "Run the self-test, and personalise the card");
    }
    io().result(
            Text.object("dry_run", true, "steps", steps),
            "Nothing was done. The steps would be:\n  " + String.join("\n  ", steps));
  }

  private Installer installer(String readerName) throws IOException {
    if (alu == null && alc == null && adc == null) {
      return javaCardInstaller(readerName);
    }
    if (profileName != null || cap != null || gp != null || testKey || pool.pages() != 0) {
      throw Failure.usage(
          "--profile, --cap, --gp, --test-key and --pool are for a Java Card. Leave them out for MULTOS, where --alu names a profile's load unit.");
    }
    if ((adc != null) != (delete || replace)) {
      throw Failure.usage(
          "On MULTOS, --adc goes with --delete or --replace. Give both or neither.");
    }
    List<MultosLoader.Step> removal =
        adc == null ? List.of() : MultosLoader.delete(Certificate.toDelete(adc).requireAid(AID));
    if (delete) {
      return new MultosInstaller(List.of(), removal);
    }
    if (alu == null || alc == null) {
      throw Failure.usage(
          "Loading onto MULTOS takes a unit and its certificate. Give --alu and --alc.");
    }
    return new MultosInstaller(
        MultosLoader.load(new LoadUnit(alu), Certificate.toLoad(alc).requireAid(AID)), removal);
  }

  private Installer javaCardInstaller(String readerName) throws IOException {
    CardManager manager =
        new CardManager(new GlobalPlatform(io(), gp, readerName, testKey), contents());
    if (contents() == AppletPackage.CALIBRATION
        && (operator != null || blank || pool.pages() != 0)) {
      throw Failure.usage("The calibration applet takes no --operator, --blank or --pool.");
    }
    Profile profile = null;
    if (contents() == AppletPackage.VEILCARD) {
      // A file that is named alone may hold any profile, so it is given room for the largest.
      profile =
          profileName != null
              ? Profile.labelled(profileName)
              : cap != null ? Profile.FULL : USUAL_PROFILE;
    }
    if (delete) {
      return new JavaCardInstaller(io(), manager, null, null, 0);
    }
    Path file = cap != null ? cap : CapFile.built(profile == null ? CALIBRATION : profile.label());
    return new JavaCardInstaller(
        io(),
        manager,
        CapFile.read(file, contents()),
        profile == null ? null : new PoolFit(profile, pool.pages()),
        pool.pages());
  }

  private AppletPackage contents() {
    return profileName != null && profileName.strip().equalsIgnoreCase(CALIBRATION)
        ? AppletPackage.CALIBRATION
        : AppletPackage.VEILCARD;
  }

  private static final class PcscReaders implements Readers {
    @Override
    public String fullName(String name) throws IOException {
      return CardReader.named(name).name();
    }

    @Override
    public Connection connect(String name, Io io) throws IOException {
      ReaderTransport card = CardReader.named(name).connect(LinkCalibration.NONE);
      card.useShortApdus();
      return new Connection(card, io.traced(card));
    }
  }
}
