package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.veilcard.cli.common.Connection;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.flash.MultosLoader.Step;

/** Loads and deletes with certificates. A load that stops halfway leaves nothing on the card. */
record MultosInstaller(List<Step> load, List<Step> delete) implements Installer {
  @Override
  public void requireReady() {
    // The steps exist only if the unit and its certificates have passed their checks.
  }

  @Override
  public List<String> removalPlan() {
    return plan(delete);
  }

  @Override
  public List<String> installPlan() {
    return plan(load);
  }

  @Override
  public void remove(Target card) throws IOException {
    if (card.answersSelect()) {
      send(delete, card);
    }
  }

  @Override
  public void install(Target card) throws IOException {
    send(load, card);
  }

  /**
   * A fresh connection follows a reset, so MULTOS itself gets the commands, and not an application.
   */
  private static void send(List<Step> steps, Target card) throws IOException {
    try (Connection connection = card.connect()) {
      MultosLoader.send(steps, connection);
    }
  }

  private static List<String> plan(List<Step> steps) {
    return steps.stream()
        .collect(Collectors.groupingBy(Step::purpose, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(
            group ->
                "Have the card %s (%s)"
                    .formatted(group.getKey(), Text.count(group.getValue(), "APDU")))
        .toList();
  }
}
