package org.veilcard.credentials;

import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * One credential of a request.
 *
 * @param disclosed the indices of the attributes to disclose, counted from 1
 */
public record CredentialClause(
    PublicIssuer issuer, SortedSet<Integer> disclosed, boolean unrevoked) {
  public CredentialClause {
    disclosed = Collections.unmodifiableSortedSet(new TreeSet<>(disclosed));
  }

  CredentialClause checkingRevocation(boolean check) {
    return new CredentialClause(issuer, disclosed, check && issuer.type().isRevocable());
  }

  public byte[] typeId() {
    return issuer.definition().typeId();
  }

  public int mask() {
    return TypeDefinition.mask(disclosed);
  }

  public String name() {
    return issuer.type().name();
  }

  /** Returns every attribute, in the type's order. */
  public List<AttributeRef> fields() {
    return IntStream.rangeClosed(1, issuer.type().attributes().size())
        .mapToObj(index -> new AttributeRef(issuer, index))
        .toList();
  }

  public boolean discloses(AttributeRef field) {
    return field.issuer().equals(issuer) && disclosed.contains(field.index());
  }
}
