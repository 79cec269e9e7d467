package org.veilcard.simulator.footprint;

import java.io.IOException;
import java.util.List;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.internal.javacard.CallGraph;
import org.veilcard.simulator.internal.javacard.JavaCardMachine;
import org.veilcard.simulator.internal.javacard.ProfileTable;

/**
 * The memory of one profile on one platform. Figures that take a card's compiler are those that
 * {@code make sizes} recorded.
 *
 * @param codeBytes a Java Card's load file, or the estimate of MULTOS's code
 * @param objectBytes persistent memory beside the code, with the default pool
 * @param ramBytes all the RAM that it takes where there is enough
 * @param deepestStack the applet's longest chain of calls; empty for MULTOS, whose stack is part of
 *     {@code ramBytes}
 */
public record Footprint(int codeBytes, int objectBytes, int ramBytes, List<String> deepestStack) {
  private static final String APPLET_SIZES = "/org/veilcard/applet/load-sizes.txt";
  private static final String MULTOS_SIZES = "/org/veilcard/simulator/footprint/sizes.txt";

  /** The footprint of a profile that the platform has. */
  public static Footprint of(Platform platform, Profile profile) throws IOException {
    if (platform == Platform.MULTOS) {
      List<Integer> sizes = recorded(MULTOS_SIZES, profile);
      return new Footprint(sizes.get(0), sizes.get(1), sizes.get(2), List.of());
    }
    try (JavaCardMachine card = new JavaCardMachine(CardSpec.of(platform).withProfile(profile))) {
      return new Footprint(
          recorded(APPLET_SIZES, profile).get(0),
          card.claimedPersistentBytes(),
          card.claimedRam(),
          CallGraph.deepestStack(ProfileTable.appletClass(profile)));
    }
  }

  private static List<Integer> recorded(String table, Profile profile) {
    return ProfileTable.row(table, profile).stream().skip(1).map(Integer::valueOf).toList();
  }
}
