package org.veilcard.bench.manual;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.bench.render.Grid;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.footprint.AppletFit;
import org.veilcard.simulator.footprint.Footprint;

/** The largest pool beside each profile, on Java Cards that are for sale. */
final class RealChips {
  /**
   * JCAlgTest counts free memory with its own applet of about 26 KB on the card. This is how much
   * less it found on a J3R180 than cashucard's authors found on an empty one.
   */
  private static final int TEST_APPLET_BYTES = 164_176 - 139_360;

  /** A chip with the free persistent memory that JCAlgTest's contributors found on it. */
  private record Product(String name, int foundBytes) {}

  private static final List<Product> PRODUCTS =
      List.of(
          new Product("J3R180, smallest seen", 63_464),
          new Product("J3R180, largest seen", 139_360),
          new Product("J3H145, smallest seen", 87_696),
          new Product("J3H145, largest seen", 100_720),
          new Product("SECORA ID X", 229_792));

  private RealChips() {}

  static String markdown() throws IOException {
    List<String> headings = new ArrayList<>(List.of("Chip", "Free bytes when empty"));
    List.of(Profile.values()).forEach(profile -> headings.add(profile.label()));
    Grid grid = Grid.of(1, headings.toArray(String[]::new));
    for (Product product : PRODUCTS) {
      int free = product.foundBytes() + TEST_APPLET_BYTES;
      List<Object> cells = new ArrayList<>(List.of(product.name(), free));
      for (Profile profile : Profile.values()) {
        int codeBytes = Footprint.of(Platform.JAVA_CARD, profile).codeBytes();
        int kilobytes = new AppletFit(profile).largestPoolKb(free - codeBytes);
        cells.add(kilobytes == 0 ? "does not fit" : kilobytes);
      }
      grid.add(cells.toArray());
    }
    return grid.markdown();
  }
}
