package org.veilcard.ticketing.setup;

import java.time.ZoneId;
import java.util.List;
import org.veilcard.ticketing.fares.Season;

/**
 * The contents of pilot.json.
 *
 * @param demoKeys whether the issuer keys are the published ones
 * @param seasons oldest first
 */
public record Settings(String operator, ZoneId timeZone, boolean demoKeys, List<Season> seasons) {
  public Settings {
    if (seasons.isEmpty()) {
      throw new IllegalArgumentException("there is no season");
    }
    seasons = List.copyOf(seasons);
  }

  public Season newestSeason() {
    return seasons.get(seasons.size() - 1);
  }
}
