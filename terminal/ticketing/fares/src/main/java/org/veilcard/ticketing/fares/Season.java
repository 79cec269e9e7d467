package org.veilcard.ticketing.fares;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.Map;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/**
 * A pair of issuer keys, and the credential types under them. All its passes have the scheme of its
 * key, so that their holders are one crowd. The desk sells under the newest season; gates accept
 * every season up to its last day.
 *
 * @param ridesExpire written into every ride of the season, so that all its buyers look alike
 * @param lastDay the same, unless the operator has ended the season early
 */
public record Season(int number, LocalDate ridesExpire, LocalDate lastDay) {
  public static final String AREA = "area";
  public static final String EXPIRY = "expiry";

  /** A token needs an attribute, and a disclosed constant is the quickest to show. */
  public static final Map<String, Object> RIDE_VALUES = Map.of("entries", 1L);

  /**
   * A season that lasts to the end of next year, so that next year's pass can be sold all this
   * year. One that starts from October lasts a year more, as a rotation in January would come too
   * soon.
   */
  public static Season starting(int number, LocalDate today) {
    LocalDate end = Period.YEAR.end(today.plusMonths(15));
    return new Season(number, end, end);
  }

  /** This new season, lasting at least to the end of the year in which {@code day} lies. */
  public Season lastingTo(LocalDate day) {
    LocalDate end = Period.YEAR.end(day);
    return end.isAfter(lastDay) ? new Season(number, end, end) : this;
  }

  /** Whether the operator has ended the season before its rides expire. */
  public boolean wasCutShort() {
    return lastDay.isBefore(ridesExpire);
  }

  public boolean isLive(LocalDate day) {
    return !day.isAfter(lastDay);
  }

  public Season endingBy(LocalDate day) {
    return day.isBefore(lastDay) ? new Season(number, ridesExpire, day) : this;
  }

  /** Only the desk checks a category: hidden in the pass, it would slow every tap. */
  public CredentialType passType(Scheme scheme) {
    CredentialType type =
        CredentialType.parse("pass " + number, AREA + ":text," + EXPIRY + ":date");
    return scheme.has(Capability.PASSES) ? type.asPass() : type;
  }

  /** The type that names the season's key for rides. No token has it. */
  public CredentialType rideKeyType() {
    return CredentialType.parse("rides " + number, "entries:int");
  }

  /** The area is in the type, so a gate can ask for just the rides that are valid there. */
  public CredentialType rideType(Area area) {
    return rideKeyType().withTokenInformation((ridesExpire + " " + area.label()).getBytes(UTF_8));
  }

  public static Request passRequest(PublicIssuer passes) {
    return passes.request(AREA, EXPIRY);
  }

  public static Request rideRequest(PublicIssuer rides) {
    return Request.of(rides, RIDE_VALUES.keySet());
  }
}
