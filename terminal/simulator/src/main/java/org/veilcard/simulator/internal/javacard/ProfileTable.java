package org.veilcard.simulator.internal.javacard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.veilcard.simulator.Profile;

/** Reads the tables that come with the card's code, which have a line of words for each profile. */
public final class ProfileTable {
  private static final String PACKAGE = "org.veilcard.applet.";

  private ProfileTable() {}

  /** The full name of the profile's applet class. */
  public static String appletClass(Profile profile) {
    return PACKAGE + row("/org/veilcard/applet/profiles.txt", profile).get(1);
  }

  /** The words of the profile's line in a table that is a resource. */
  public static List<String> row(String table, Profile profile) {
    try (InputStream in = ProfileTable.class.getResourceAsStream(table)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> List.of(line.split(" +")))
          .filter(words -> words.get(0).equals(profile.label()))
          .findFirst()
          .orElseThrow(() -> new IllegalStateException(table + " lacks " + profile.label()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
