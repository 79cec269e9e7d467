package org.veilcard.cli.common;

import java.util.Arrays;
import java.util.Iterator;
import org.veilcard.simulator.Quirk;

/** The quirks as people type them, for help and tab completion. */
public final class QuirkNames implements Iterable<String> {
  @Override
  public Iterator<String> iterator() {
    return Arrays.stream(Quirk.values()).map(Quirk::label).iterator();
  }
}
