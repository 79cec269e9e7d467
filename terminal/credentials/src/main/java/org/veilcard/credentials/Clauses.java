package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.veilcard.credentials.spi.Octets;

/**
 * All that a {@link Request} asks, for those who prove it, verify it or explain it to a holder.
 *
 * @param committed the attributes of U-Prove's commitments
 * @param scope that of the pseudonym, if one is asked for
 */
public record Clauses(
    List<CredentialClause> parts,
    List<ConditionClause> conditions,
    List<InspectionClause> inspections,
    List<AttributeRef> committed,
    Optional<String> scope) {
  public static final Clauses NONE =
      new Clauses(List.of(), List.of(), List.of(), List.of(), Optional.empty());

  private static final byte[] DOMAIN = "veilcard request 1".getBytes(UTF_8);

  // The context is a list of tagged clauses, so that new kinds leave old contexts as they are.
  private static final byte CREDENTIAL = 1;
  private static final byte UNREVOKED = 2;
  private static final byte CONDITION = 3;
  private static final byte INSPECTION = 4;
  private static final byte COMMITMENT = 5;
  private static final byte PSEUDONYM = 6;

  public Clauses {
    parts = List.copyOf(parts);
    conditions = conditions.stream().distinct().toList();
    inspections = inspections.stream().distinct().toList();
    committed =
        committed.stream().distinct().sorted(Comparator.comparing(AttributeRef::index)).toList();
  }

  static Clauses of(CredentialClause part) {
    return new Clauses(List.of(part), List.of(), List.of(), List.of(), Optional.empty());
  }

  Clauses and(Clauses other) {
    if (scope.isPresent() && other.scope.isPresent() && !scope.equals(other.scope)) {
      throw new BadInputException("A request has one pseudonym at most, as two would be linked");
    }
    return new Clauses(
        concat(parts, other.parts),
        concat(conditions, other.conditions),
        concat(inspections, other.inspections),
        concat(committed, other.committed),
        scope.or(other::scope));
  }

  /** Has every revocable credential shown unrevoked, or none. */
  Clauses checkingRevocation(boolean check) {
    List<CredentialClause> others =
        parts.stream().map(part -> part.checkingRevocation(check)).toList();
    return new Clauses(others, conditions, inspections, committed, scope);
  }

  Clauses withPseudonym(String newScope) {
    return and(new Clauses(List.of(), List.of(), List.of(), List.of(), Optional.of(newScope)));
  }

  Clauses withCondition(String text) {
    List<ConditionClause> more = concat(conditions, List.of(ConditionText.parse(text, this)));
    return new Clauses(parts, more, inspections, committed, scope);
  }

  Clauses withInspection(InspectionClause inspection) {
    return new Clauses(
        parts, conditions, concat(inspections, List.of(inspection)), committed, scope);
  }

  Clauses withCommitment(AttributeRef field) {
    return new Clauses(parts, conditions, inspections, concat(committed, List.of(field)), scope);
  }

  /** Returns the credentials' scheme. A pseudonym alone fits Idemix at either size. */
  public Optional<Scheme> scheme() {
    return parts.stream().findFirst().map(part -> part.issuer().scheme());
  }

  /** Tells whether this is one credential with a disclosure set, and nothing else. */
  public boolean isPlain() {
    return parts.size() == 1
        && !parts.get(0).unrevoked()
        && scope.isEmpty()
        && asked().findAny().isEmpty();
  }

  /** Returns the one credential, or throws {@link BadInputException} if there are more or none. */
  public CredentialClause only() {
    if (parts.size() != 1) {
      throw new BadInputException("This needs a request for one credential, not " + parts.size());
    }
    return parts.get(0);
  }

  public Stream<AttributeRef> fields() {
    return parts.stream().flatMap(part -> part.fields().stream());
  }

  public boolean discloses(AttributeRef field) {
    return parts.stream().anyMatch(part -> part.discloses(field));
  }

  /** Returns the hidden attributes that some clause is about. */
  public Stream<AttributeRef> asked() {
    return Stream.of(
            conditions.stream().flatMap(condition -> condition.fields().stream()),
            inspections.stream().map(InspectionClause::field),
            committed.stream())
        .flatMap(fields -> fields);
  }

  /** Finds {@code attribute} or {@code type.attribute}, or throws {@link BadInputException}. */
  public AttributeRef field(String name) {
    List<AttributeRef> found = matches(name);
    if (found.size() == 1) {
      return found.get(0);
    }
    if (found.size() > 1) {
      throw new BadInputException(
          Choices.quote(name)
              + " is ambiguous. Write "
              + found.stream().map(AttributeRef::toString).collect(joining(" or ")));
    }
    String known = fields().filter(each -> !each.isHandle()).map(this::name).collect(joining(", "));
    throw new BadInputException(
        "Unknown attribute "
            + Choices.quote(name)
            + (parts.isEmpty()
                ? ". The request has no credential"
                : ". The request has: " + known));
  }

  /** Returns an attribute's name in results, which has its type's if there are several. */
  public String name(AttributeRef field) {
    return parts.size() == 1 ? field.attribute().name() : field.toString();
  }

  /** Tells whether a word is meant as an attribute, though perhaps misspelt after its type. */
  boolean mentions(String word) {
    return !matches(word).isEmpty()
        || parts.stream().anyMatch(part -> word.startsWith(part.name() + "."));
  }

  /** Returns the hash that binds every clause: "Proof file" in docs/formats.md. */
  public byte[] context() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (CredentialClause part : parts) {
      // The type id covers the key and the masks, but only as much of the names as fits a label.
      BigInteger bits =
          part.disclosed().stream()
              .map(BigInteger.ONE::shiftLeft)
              .reduce(BigInteger.ZERO, BigInteger::or);
      byte[] mask = Octets.fixed(bits, Math.max(Short.BYTES, part.fields().size() / Byte.SIZE + 1));
      write(out, CREDENTIAL, part.typeId(), hash(part.issuer().type().toString()), mask);
      if (part.unrevoked()) {
        write(out, UNREVOKED);
      }
    }
    conditions.forEach(each -> write(out, CONDITION, new byte[] {(byte) each.code()}, each.data()));
    inspections.forEach(each -> write(out, INSPECTION, each.data(), hash(each.purpose())));
    committed.forEach(field -> write(out, COMMITMENT, field.bytes()));
    scope.ifPresent(text -> write(out, PSEUDONYM, hash(text)));
    return Octets.sha256(DOMAIN, out.toByteArray());
  }

  /** Says in a sentence each what a valid proof shows, beyond its credentials and their values. */
  public List<String> claims() {
    List<String> claims = new ArrayList<>();
    if (parts.size() > 1) {
      claims.add(
          parts.stream()
              .map(CredentialClause::name)
              .collect(joining(", ", "", " have one holder")));
    }
    parts.stream()
        .filter(CredentialClause::unrevoked)
        .forEach(part -> claims.add(part.name() + " is not revoked"));
    conditions.forEach(condition -> claims.add(condition.toString()));
    inspections.forEach(inspection -> claims.add(inspection.toString()));
    committed.forEach(field -> claims.add(field + " is in a commitment"));
    scope.ifPresent(
        text -> claims.add("the pseudonym is the card's for " + Choices.quoteWhole(text)));
    return List.copyOf(claims);
  }

  private List<AttributeRef> matches(String typed) {
    String name = Choices.strip(typed);
    return fields()
        .filter(field -> name.equals(field.attribute().name()) || name.equals(field.toString()))
        .toList();
  }

  private static void write(ByteArrayOutputStream out, byte tag, byte[]... fields) {
    out.write(tag);
    out.writeBytes(Octets.join(fields));
  }

  private static byte[] hash(String text) {
    return Octets.sha256(text.getBytes(UTF_8));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
