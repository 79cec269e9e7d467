package org.veilcard.cli.common;

import java.util.Locale;
import org.veilcard.credentials.Choices;
import org.veilcard.simulator.Platform;

/** The platforms as people type and read them. */
public enum PlatformName {
  JAVACARD(Platform.JAVA_CARD, "Java Card"),
  MULTOS(Platform.MULTOS, "MULTOS");

  private final Platform platform;
  private final String title;

  PlatformName(Platform platform, String title) {
    this.platform = platform;
    this.title = title;
  }

  public static PlatformName parse(String typed) {
    return Choices.parse("platform", typed.replaceAll("[ _-]", ""), values());
  }

  /** The typed name for what a card calls its platform. */
  public static String ofTitle(String title) {
    return title.replace(" ", "").toLowerCase(Locale.ROOT);
  }

  public Platform platform() {
    return platform;
  }

  public String title() {
    return title;
  }

  @Override
  public String toString() {
    return ofTitle(title);
  }
}
