package org.veilcard.simulator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What is fixed when a simulated card is made.
 *
 * @param poolPages the size of the storage pool in 256-byte pages, or 0 for the card's own default
 * @param unprotected whether a MULTOS card is the build with secret exponents in the fast primitive
 */
public record CardSpec(
    Platform platform, Profile profile, Set<Quirk> quirks, int poolPages, boolean unprotected) {
  private static final int MAX_POOL_PAGES = 0xFFFF;
  private static final Set<Quirk> MULTOS_QUIRKS =
      Set.of(Quirk.NO_CURVES, Quirk.SHORT_APDUS, Quirk.T0);

  public CardSpec {
    quirks = Set.copyOf(quirks);
    if (poolPages < 0 || poolPages > MAX_POOL_PAGES) {
      throw new IllegalArgumentException("A pool cannot have " + poolPages + " pages.");
    }
    if (profile.schemes(platform).isEmpty()) {
      throw new IllegalArgumentException(
          "This platform has no profile " + profile.label() + ". 'card profiles' lists its own.");
    }
    if (unprotected && platform != Platform.MULTOS) {
      throw new IllegalArgumentException("Only the MULTOS card has an unprotected build.");
    }
    for (Quirk quirk : quirks) {
      if (platform == Platform.MULTOS && !MULTOS_QUIRKS.contains(quirk)) {
        throw new IllegalArgumentException(
            "Only a Java Card can have the quirk " + quirk.label() + ".");
      }
    }
  }

  /** The default card of a platform. */
  public static CardSpec of(Platform platform) {
    return new CardSpec(platform, Profile.FULL, Set.of(), 0, false);
  }

  public CardSpec withProfile(Profile other) {
    return new CardSpec(platform, other, quirks, poolPages, unprotected);
  }

  public CardSpec with(Quirk... more) {
    Set<Quirk> all = new HashSet<>(quirks);
    all.addAll(List.of(more));
    return new CardSpec(platform, profile, all, poolPages, unprotected);
  }

  public CardSpec withPoolPages(int pages) {
    return new CardSpec(platform, profile, quirks, pages, unprotected);
  }

  public CardSpec withUnprotected(boolean value) {
    return new CardSpec(platform, profile, quirks, poolPages, value);
  }

  public boolean has(Quirk quirk) {
    return quirks.contains(quirk);
  }

  public boolean carriesExtendedLength() {
    return platform == Platform.JAVA_CARD && !has(Quirk.SHORT_APDUS) && !has(Quirk.T0);
  }
}
