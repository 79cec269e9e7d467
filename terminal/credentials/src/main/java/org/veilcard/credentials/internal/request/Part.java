package org.veilcard.credentials.internal.request;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;

/**
 * One credential of a request.
 *
 * @param disclosed the indices of the attributes to disclose, counted from 1
 */
public record Part(PublicIssuer issuer, SortedSet<Integer> disclosed, boolean unrevoked) {
  public Part {
    disclosed = Collections.unmodifiableSortedSet(new TreeSet<>(disclosed));
  }

  Part checkingRevocation(boolean check) {
    return new Part(issuer, disclosed, check && issuer.type().isRevocable());
  }

  public byte[] typeId() {
    return Internals.definition(issuer).typeId();
  }

  public int mask() {
    return Definition.mask(disclosed);
  }

  public String name() {
    return issuer.type().name();
  }

  /** Returns every attribute, in the type's order. */
  public List<Field> fields() {
    return IntStream.rangeClosed(1, issuer.type().attributes().size())
        .mapToObj(index -> new Field(issuer, index))
        .toList();
  }

  public boolean discloses(Field field) {
    return field.issuer().equals(issuer) && disclosed.contains(field.index());
  }
}
