package org.veilcard.bench.manual;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.veilcard.bench.render.Grid;
import org.veilcard.bench.timing.Model;
import org.veilcard.bench.timing.PoolUse;
import org.veilcard.bench.timing.Step;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;

/** How many showings fit on Java Cards that are for sale, once the applet is installed. */
final class RealChips {
  private static final int PAGE_BYTES = 256;
  private static final int MOST_PAGES = 1024;

  /** A chip with the free persistent memory that JCAlgTest's contributors found on it. */
  private record Product(String name, int freeBytes, CardSpec spec) {}

  private static final CardSpec USUAL = Suite.J3R180.spec();
  private static final CardSpec J3H145 = USUAL.with(Quirk.NO_TRANSIENT_KEYS);
  private static final List<Product> PRODUCTS =
      List.of(
          new Product("J3R180, smallest seen", 63_464, USUAL),
          new Product("J3R180, largest seen", 139_360, USUAL),
          new Product("J3H145, smallest seen", 87_696, J3H145),
          new Product("J3H145, largest seen", 100_720, J3H145),
          new Product("SECORA ID X", 229_792, USUAL));

  private RealChips() {}

  static String markdown(int capBytes) throws IOException {
    Grid grid =
        Grid.of(
            1,
            "Chip",
            "Free bytes",
            "Largest pool, KB",
            "idemix-2048, prepared",
            "uprove-p256 tokens",
            "uprove-p256, prepared");
    for (Product product : PRODUCTS) {
      int perPage = claimed(product.spec(), 2) - claimed(product.spec(), 1);
      int fixed = claimed(product.spec(), 1) - perPage;
      int pages = Math.min(MOST_PAGES, (product.freeBytes() - capBytes - fixed) / perPage);
      int kilobytes = pages * PAGE_BYTES / 1024;
      if (kilobytes < 1) {
        grid.add(product.name(), product.freeBytes(), "does not fit", "", "", "");
        continue;
      }
      Model model = Suite.J3R180.with(product.spec());
      grid.add(
          product.name(),
          product.freeBytes(),
          kilobytes,
          capacity(model, Scheme.IDEMIX_2048, Step.PREPARE, kilobytes),
          capacity(model, Scheme.UPROVE_P256, Step.ISSUE, kilobytes),
          capacity(model, Scheme.UPROVE_P256, Step.PREPARE, kilobytes));
    }
    return "The applet's code takes %s bytes to load, and its objects with a pool of one page %s.\n\n%s"
        .formatted(Grid.number(capBytes), Grid.number(claimed(USUAL, 1)), grid.markdown());
  }

  private static Optional<Long> capacity(Model model, Scheme scheme, Step step, int kilobytes) {
    PoolUse measured = Suite.row(model, scheme, step).storage().orElseThrow();
    return measured.inPoolOf(1024L * kilobytes).capacity();
  }

  private static int claimed(CardSpec spec, int pages) throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(spec.withPoolPages(pages))) {
      return card.machine().claimedPersistentBytes();
    }
  }
}
