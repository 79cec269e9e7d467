package org.veilcard.mechanisms.spi;

import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.mechanisms.ClaimQuery;

/** The boundary to another party, whose malformed bytes are refused like a wrong proof. */
public final class Untrusted {
  private Untrusted() {}

  public static <T> T refusingBadInput(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInputException e) {
      throw new RefusedException(String.valueOf(e.getMessage()), e);
    }
  }

  public static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new RefusedException(otherwise);
    }
  }

  /** A presentation discloses what was asked for: no less, and no more. */
  public static void requireAnswer(ClaimQuery query, Collection<String> disclosed) {
    require(
        List.copyOf(disclosed).equals(List.copyOf(query.names())),
        "The presentation does not disclose exactly the claims that were asked for");
  }
}
