package org.veilcard.credentials;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Values;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Terms;
import org.veilcard.credentials.internal.revocation.Ledger;

/**
 * An Idemix credential that an issuer will sign, and on what terms. Immutable.
 *
 * <pre>{@code
 * pass.offer(Map.of("zone", 2)).after(id.request()).carry("born", "id.born")
 * }</pre>
 *
 * <p>Each method throws {@link BadInputException} for what cannot be issued.
 */
public final class Offer {
  private final Issuer issuer;
  private final Map<Integer, byte[]> values;
  private final Clauses basis;
  private final SortedMap<Integer, Field> carried;
  private final Optional<String> reference;

  private Offer(
      Issuer issuer,
      Map<Integer, byte[]> values,
      Clauses basis,
      SortedMap<Integer, Field> carried,
      Optional<String> reference) {
    this.issuer = issuer;
    this.values = values;
    this.basis = basis;
    this.carried = carried;
    this.reference = reference;
  }

  static Offer of(Issuer issuer, Map<String, ?> given) {
    if (issuer.scheme().usesTokens()) {
      throw new BadInputException("Only Idemix issuance can build on a showing, or be revoked");
    }
    Map<Integer, byte[]> values = new HashMap<>();
    issuer
        .type()
        .someValues(given)
        .forEach(
            (attribute, value) ->
                values.put(
                    Field.of(issuer.publicHalf(), attribute.name()).index(),
                    Values.encode(issuer.scheme(), attribute, value)));
    return new Offer(issuer, values, Clauses.NONE, new TreeMap<>(), Optional.empty());
  }

  /** Issues only to a card that answers this request, and to the master secret that it uses. */
  public Offer after(Request request) {
    Clauses both = basis.and(request.clauses());
    Scheme shown = both.scheme().orElse(issuer.scheme());
    if (shown != issuer.scheme()) {
      throw new BadInputException("One proof cannot mix " + shown + " and " + issuer.scheme());
    }
    return new Offer(issuer, values, both, carried, reference);
  }

  /**
   * Has the card copy a hidden attribute of the request into the new credential. The issuer signs
   * the value without seeing it.
   */
  public Offer carry(String attribute, String source) {
    Field to = Field.of(issuer.publicHalf(), attribute).requireNoHandle();
    Field from = basis.field(source).requireNoHandle();
    if (values.containsKey(to.index()) || carried.containsKey(to.index())) {
      throw new BadInputException("'" + to + "' already has a value");
    }
    if (basis.discloses(from)) {
      throw new BadInputException("'" + from + "' is disclosed, so give it as a value");
    }
    if (from.attribute().kind() != to.attribute().kind()) {
      throw new BadInputException(
          "'%s' is of the kind %s, and cannot take the %s '%s'"
              .formatted(to, to.attribute().kind(), from.attribute().kind(), from));
    }
    if ((from.attribute().isGuarded() && !to.attribute().isGuarded())
        || (!from.attribute().isGateReadable() && to.attribute().isGateReadable())) {
      throw new BadInputException(
          "'%s' would be less protected than its source, %s".formatted(to, from.attribute()));
    }
    SortedMap<Integer, Field> more = new TreeMap<>(carried);
    more.put(to.index(), from);
    return new Offer(issuer, values, basis, more, reference);
  }

  /**
   * Names a revocable credential for {@link Issuer#revoke}; without this it gets one such as {@code
   * auto-7}. Credentials that are issued under one reference are revoked together.
   */
  public Offer reference(String name) {
    issuer.publicHalf().requireRevocable();
    return new Offer(issuer, values, basis, carried, Optional.of(Ledger.tidy(name)));
  }

  public Issuer issuer() {
    return issuer;
  }

  /** Returns what the card must prove first. */
  public Optional<Request> request() {
    return basis.equals(Clauses.NONE) ? Optional.empty() : Optional.of(new Request(basis));
  }

  /** Tells whether the card will want the user PIN at a desk too; an open card always does. */
  public boolean needsPin() {
    return issuer.type().isRevocable()
        || request().filter(Request::needsPin).isPresent()
        || carried.values().stream().anyMatch(source -> source.attribute().isGuarded());
  }

  /** Throws {@link BadInputException} unless each attribute has a value or a source. */
  void requireComplete() {
    List<Attribute> own = issuer.type().ownAttributes();
    for (int index = 1; index <= own.size(); index++) {
      if (!values.containsKey(index) && !carried.containsKey(index)) {
        throw new BadInputException("No value is given for '" + own.get(index - 1).name() + "'");
      }
    }
  }

  /** Settles the terms. A revocable credential's handle is on disk when this returns. */
  Terms settle() {
    requireComplete();
    List<byte[]> all = new ArrayList<>();
    for (int index = 1; index <= issuer.type().ownAttributes().size(); index++) {
      all.add(values.getOrDefault(index, new byte[0]));
    }
    Optional<Ledger.Entry> handle =
        issuer.type().isRevocable()
            ? Optional.of(issuer.ledger().enter(reference))
            : Optional.empty();
    handle.ifPresent(entry -> all.add(Bytes.minimal(entry.handle())));
    return new Terms(issuer.publicHalf(), all, basis, new TreeMap<>(carried), handle);
  }
}
