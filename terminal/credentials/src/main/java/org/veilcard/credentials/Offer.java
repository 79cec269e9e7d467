package org.veilcard.credentials;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.spi.Octets;

/**
 * A credential that an issuer will sign, and on what terms. Immutable.
 *
 * <pre>{@code
 * pass.offer(Map.of("zone", 2)).after(id.request()).carry("born", "id.born")
 * }</pre>
 *
 * <p>Each method throws {@link BadInputException} for what cannot be issued.
 */
public final class Offer {
  private static final int MAX_REFERENCE = 64;

  private final Issuer issuer;
  private final Map<Integer, byte[]> values;
  private final Clauses basis;
  private final SortedMap<Integer, AttributeRef> carried;
  private final Optional<String> reference;

  private Offer(
      Issuer issuer,
      Map<Integer, byte[]> values,
      Clauses basis,
      SortedMap<Integer, AttributeRef> carried,
      Optional<String> reference) {
    this.issuer = issuer;
    this.values = values;
    this.basis = basis;
    this.carried = carried;
    this.reference = reference;
  }

  static Offer of(Issuer issuer, Map<String, ?> given) {
    if (issuer.scheme().has(Capability.TOKENS)) {
      throw new BadInputException(
          issuer.scheme()
              + " is issued in batches, and has no issuance on a showing and no revocation");
    }
    Map<Integer, byte[]> values = new HashMap<>();
    issuer
        .type()
        .someValues(given)
        .forEach(
            (attribute, value) ->
                values.put(
                    AttributeRef.of(issuer.publicHalf(), attribute.name()).index(),
                    AttributeValues.encode(issuer.scheme(), attribute, value)));
    return new Offer(issuer, values, Clauses.NONE, new TreeMap<>(), Optional.empty());
  }

  /** Issues only to a card that answers this request, and to the master secret that it uses. */
  public Offer after(Request request) {
    issuer.scheme().require(Capability.ISSUANCE_ON_A_SHOWING);
    Clauses both = new Request(basis).and(request).clauses();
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
    AttributeRef to = AttributeRef.of(issuer.publicHalf(), attribute).requireNoHandle();
    AttributeRef from = basis.field(source).requireNoHandle();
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
    SortedMap<Integer, AttributeRef> more = new TreeMap<>(carried);
    more.put(to.index(), from);
    return new Offer(issuer, values, basis, more, reference);
  }

  /**
   * Names a revocable credential for {@link Issuer#revoke}; without this it gets one such as {@code
   * auto-7}. Credentials that are issued under one reference are revoked together.
   */
  public Offer reference(String name) {
    if (!issuer.type().isRevocable()) {
      throw issuer.publicHalf().notRevocable();
    }
    return new Offer(issuer, values, basis, carried, Optional.of(tidyReference(name)));
  }

  /** Checks a reference, and returns the one spelling under which it is kept. */
  static String tidyReference(String reference) {
    String name = Normalizer.normalize(Choices.strip(reference), Normalizer.Form.NFC);
    if (!name.matches("\\P{C}{1," + MAX_REFERENCE + "}")) {
      throw new BadInputException(
          "A reference is one line of 1 to " + MAX_REFERENCE + " characters");
    }
    return name;
  }

  public Issuer issuer() {
    return issuer;
  }

  /** Returns what the card must prove first. */
  public Optional<Request> request() {
    return Request.unlessEmpty(basis);
  }

  /** Tells whether the card will want the user PIN at a desk too; an open card always does. */
  public boolean needsPin() {
    return issuer.type().isRevocable()
        || request().filter(Request::needsPin).isPresent()
        || carried.values().stream().anyMatch(source -> source.attribute().isGuarded());
  }

  /** Throws {@link BadInputException} unless each attribute has a value or a source. */
  public void requireComplete() {
    List<Attribute> own = issuer.type().ownAttributes();
    for (int index = 1; index <= own.size(); index++) {
      if (!values.containsKey(index) && !carried.containsKey(index)) {
        throw new BadInputException("No value is given for '" + own.get(index - 1).name() + "'");
      }
    }
  }

  /**
   * Starts to issue this offer to a holder who may be elsewhere. A revocable credential's handle is
   * on disk when this returns.
   */
  public IssuerSession begin() {
    requireComplete();
    issuer.requireUnexpired();
    List<byte[]> all = new ArrayList<>();
    for (int index = 1; index <= issuer.type().ownAttributes().size(); index++) {
      all.add(values.getOrDefault(index, new byte[0]));
    }
    Optional<SigningKey.Handle> handle =
        issuer.signingKey().handles().map(record -> record.enter(reference));
    handle.ifPresent(drawn -> all.add(Octets.minimal(drawn.number())));
    IssuanceTerms terms =
        new IssuanceTerms(issuer.publicHalf(), all, basis, new TreeMap<>(carried), 0, 1);
    return issuer.session(terms, handle.map(SigningKey.Handle::reference));
  }
}
