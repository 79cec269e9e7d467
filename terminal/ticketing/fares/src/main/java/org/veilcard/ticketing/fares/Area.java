package org.veilcard.ticketing.fares;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.veilcard.ticketing.Secrets;

/**
 * The zones in which a ticket lets its holder in. Products with one area look alike at a gate.
 *
 * @param zones empty for the whole network
 */
public record Area(List<String> zones) {
  public static final Area EVERYWHERE = new Area(List.of());

  private static final String ALL = "all";
  private static final int MAX_ZONES_NAMED = 4;
  private static final int MAX_LABEL_BYTES = 32;

  public Area {
    zones = zones.stream().distinct().sorted().toList();
  }

  /** Reads {@code all}, or zones separated by {@code |}. */
  public static Area parse(String text) {
    return text.equalsIgnoreCase(ALL) ? EVERYWHERE : new Area(split(text));
  }

  static List<String> split(String zones) {
    return Arrays.stream(zones.split("\\|")).map(String::strip).filter(z -> !z.isEmpty()).toList();
  }

  public boolean covers(Station station) {
    return zones.isEmpty() || !Collections.disjoint(zones, station.zones());
  }

  /** What a ticket says: the zones if they are short enough, and otherwise their digest. */
  public String label() {
    byte[] text = toString().getBytes(UTF_8);
    return text.length <= MAX_LABEL_BYTES
        ? toString()
        : "#" + Secrets.digest(text).substring(0, 24);
  }

  /** For people, who are not helped by a long list. */
  public String summary() {
    if (zones.isEmpty()) {
      return "all zones";
    }
    return zones.size() > MAX_ZONES_NAMED
        ? zones.size() + " zones"
        : "zone " + String.join(" + ", zones);
  }

  @Override
  public String toString() {
    return zones.isEmpty() ? ALL : String.join("|", zones);
  }
}
