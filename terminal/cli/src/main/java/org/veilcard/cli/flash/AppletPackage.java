package org.veilcard.cli.flash;

import java.util.List;

/** The packages that are flashed onto Java Cards, with their identifiers. */
enum AppletPackage {
  /** Any profile. Its empty applet comes first, or a J3R180 may go mute at the real one. */
  VEILCARD("Veilcard", "F05645494C43415244", List.of("00", "01")),
  CALIBRATION("The calibration applet", "F05645494C43414C", List.of("01"));

  final String title;
  final String aid;

  /** In the order of installation. The last is the one that does the work. */
  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  final List<String> applets;

  AppletPackage(String title, String aid, List<String> suffixes) {
    this.title = title;
    this.aid = aid;
    applets = suffixes.stream().map(suffix -> aid + suffix).toList();
  }

  String mainApplet() {
    return aid + "01";
  }
}
