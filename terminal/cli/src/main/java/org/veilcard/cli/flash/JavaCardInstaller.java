package org.veilcard.cli.flash;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;

/**
 * Loads a CAP file and installs its applets, with a pool that fits the card.
 *
 * @param cap absent if there is only to be a removal
 * @param pool absent for a package that has no pool
 * @param wantedPages the pool that the user asked for, or 0
 */
record JavaCardInstaller(
    Io io, CardManager manager, @Nullable CapFile cap, @Nullable PoolFit pool, int wantedPages)
    implements Installer {
  /** The largest load file that is reported to install on a J3R180. */
  private static final int LARGEST_KNOWN_BYTES = 42_741;

  @Override
  public void requireReady() throws IOException {
    manager.gp().requireReady();
  }

  @Override
  public List<String> removalPlan() {
    return List.of(describe(CardManager.LIST), deletionPlan(" (those that are there)"));
  }

  @Override
  public List<String> installPlan() {
    List<String> steps = new ArrayList<>();
    steps.add(describe(CardManager.LIST));
    steps.add(deletionPlan(" (what an install that stopped halfway has left)"));
    if (pool != null) {
      steps.add("Ask the card for its free memory, and stop if the profile does not fit");
    }
    steps.add(describe(CardManager.loading(requireNonNull(cap))));
    AppletPackage contents = manager.contents();
    for (String applet : contents.applets) {
      steps.add(
          describe(
              manager.creation(applet, applet.equals(contents.mainApplet()) ? wantedPages : 0)));
    }
    if (pool != null && wantedPages == 0) {
      steps.add(
          "Add --params to that, for the largest pool that fits, up to 63 KB; --pool KB shows how");
    }
    return steps;
  }

  @Override
  public void remove(Target card) throws IOException {
    manager.delete(manager.present(card), card);
  }

  @Override
  public void install(Target card) throws IOException {
    CapFile file = requireNonNull(cap);
    AppletPackage contents = manager.contents();
    List<String> leftovers = manager.present(card);
    if (contents == AppletPackage.VEILCARD && leftovers.contains(contents.mainApplet())) {
      throw Failure.refused(
          "The card has a Veilcard applet that does not answer, and it may hold credentials.\n"
              + "Add --replace to erase it and start again.");
    }
    manager.delete(leftovers, card);
    if (pool != null) {
      announceFit(pool, file, card);
    }
    manager.run(CardManager.loading(file), card);
    for (String applet : contents.applets) {
      int pages = applet.equals(contents.mainApplet()) ? poolPages(card) : 0;
      manager.run(manager.creation(applet, pages), card);
    }
  }

  private void announceFit(PoolFit fit, CapFile file, Target card) throws IOException {
    FreeMemory free = freeMemory(card).orElse(null);
    if (free == null) {
      io.note("The card does not tell its free memory, so only installing will show what fits.");
    } else {
      io.note(
          String.format(
              Locale.ROOT,
              "The card has %,d bytes of storage and at least %,d of RAM free. The profile's %,d"
                  + " bytes of code fit, with a pool of %d KB.",
              free.storage(),
              free.ram(),
              file.loadBytes(),
              PoolFit.kilobytes(fit.pages(free.storage(), file.loadBytes()))));
    }
    if (file.loadBytes() > LARGEST_KNOWN_BYTES) {
      io.warn("No J3R180 is known to have installed so much code. The other profiles are smaller.");
    }
  }

  /** Asks again, since only the card knows how much room the loaded code takes. */
  private int poolPages(Target card) throws IOException {
    PoolFit fit = pool;
    if (fit == null || wantedPages != 0) {
      return wantedPages;
    }
    return freeMemory(card).map(free -> fit.pages(free.storage(), 0)).orElse(0);
  }

  private static Optional<FreeMemory> freeMemory(Target card) throws IOException {
    try (Connection connection = card.connect()) {
      return FreeMemory.ask(connection);
    }
  }

  private String deletionPlan(String condition) {
    return describe(CardManager.deletion(manager.deletionOrder())) + condition;
  }

  private String describe(List<String> arguments) {
    return manager.gp().describe(arguments);
  }
}
