package org.veilcard.cli.flash;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.veilcard.cli.common.Failure;

/** Installs the CAP through gp, and never with its {@code --force}, which deletes credentials. */
record JavaCardInstaller(GlobalPlatform gp, Path cap, int poolPages) implements Installer {
  private static final List<String> LIST = List.of("--list");

  /** A card refuses this while any instance of the package exists. */
  private static final List<String> DELETE_PACKAGE = List.of("--delete", CapFile.PACKAGE_AID);

  @Override
  public void requireReady() {
    gp.requireReady();
  }

  @Override
  public List<String> removalPlan() {
    return List.of(gp.describe(LIST), gp.describe(uninstall()) + " (if the package is there)");
  }

  @Override
  public List<String> installPlan() {
    return List.of(
        gp.describe(LIST),
        gp.describe(DELETE_PACKAGE) + " (if an earlier install stopped halfway)",
        gp.describe(installation()));
  }

  @Override
  public void remove(Target card) throws IOException {
    if (hasPackage(gp.run(LIST))) {
      gp.run(uninstall());
    }
  }

  @Override
  public void install(Target card) throws IOException {
    List<String> registry = gp.run(LIST);
    if (registry.stream().anyMatch(line -> line.startsWith("APP: " + CapFile.PACKAGE_AID))) {
      throw Failure.refused(
          "The card has a Veilcard applet that does not answer, and it may hold credentials.\n"
              + "Add --replace to erase it and start again.");
    }
    if (hasPackage(registry)) {
      gp.run(DELETE_PACKAGE);
    }
    gp.run(installation());
  }

  private static boolean hasPackage(List<String> registry) {
    return registry.stream().anyMatch(line -> line.startsWith("PKG: " + CapFile.PACKAGE_AID + " "));
  }

  private List<String> uninstall() {
    return List.of("--uninstall", cap.toString());
  }

  /** The parameter is given with its C9 tag, so that gp need not guess whether it has one. */
  private List<String> installation() {
    return poolPages == 0
        ? List.of("--install", cap.toString())
        : List.of("--install", cap.toString(), "--params", "C902%04X".formatted(poolPages));
  }
}
