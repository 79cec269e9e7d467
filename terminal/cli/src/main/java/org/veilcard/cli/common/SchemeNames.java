package org.veilcard.cli.common;

import java.util.Arrays;
import java.util.Iterator;
import org.veilcard.credentials.Scheme;

/** The schemes as people type them, for help and tab completion. */
public final class SchemeNames implements Iterable<String> {
  @Override
  public Iterator<String> iterator() {
    return Arrays.stream(Scheme.values()).map(Scheme::toString).iterator();
  }
}
