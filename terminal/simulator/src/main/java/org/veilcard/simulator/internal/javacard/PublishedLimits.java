package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;

/**
 * What the authors of cashucard/cashucard (docs/CASHU-CARD-HARDWARE.md at 11649f0) saw work on a
 * J3R180, where a little more did not. Nobody knows the causes, so the simulator fails beyond each.
 */
final class PublishedLimits {
  /** The largest load file whose first INSTALL may be of an applet that claims memory. */
  private static final int PACKAGE_BYTES = 13_362;

  private static final int INSTALL_STORAGE_BYTES = 29_806;
  private static final int INSTALL_RAM_BYTES = 941;

  /** They saw 11 writes fit and 32 fail. This leaves a margin, as their writes were of one byte. */
  static final int TRANSACTION_WRITES = 8;

  private PublishedLimits() {}

  /**
   * Refuses an INSTALL that went beyond any limit, and names each.
   *
   * @param code the package's classes if this was its first INSTALL, and otherwise none
   */
  static void checkInstall(Heap heap, List<ClassNode> code) throws IOException {
    List<String> faults = new ArrayList<>();
    if (bytecodeLength(code) > PACKAGE_BYTES) {
      faults.add("its package has over %d bytes and no empty applet".formatted(PACKAGE_BYTES));
    }
    if (heap.claimedPersistent() > INSTALL_STORAGE_BYTES) {
      faults.add(
          "its constructor claims %d bytes of storage, where %d are known to work"
              .formatted(heap.claimedPersistent(), INSTALL_STORAGE_BYTES));
    }
    if (heap.claimedRam() > INSTALL_RAM_BYTES) {
      faults.add(
          "its constructor claims %d bytes of RAM, where %d are known to work"
              .formatted(heap.claimedRam(), INSTALL_RAM_BYTES));
    }
    if (!faults.isEmpty()) {
      throw new IOException(
          "The applet cannot be installed on a J3R180: " + String.join("; ", faults) + ".");
    }
  }

  /** Stands for the size of the load file, which only the converter knows. */
  private static int bytecodeLength(List<ClassNode> code) {
    CodeSizeEvaluator sizes = new CodeSizeEvaluator(null);
    code.forEach(type -> type.methods.forEach(method -> method.instructions.accept(sizes)));
    return sizes.getMinSize();
  }
}
