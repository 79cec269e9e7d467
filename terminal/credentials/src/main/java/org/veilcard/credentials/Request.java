package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a verifier asks a card to prove. Immutable, and reusable for any number of showings.
 *
 * <pre>{@code
 * id.request().and(pass.request("zone")).where("born<=2008-12-25").where("id.name=pass.name")
 * }</pre>
 *
 * <p>An attribute is named {@code born} or, where that is ambiguous, {@code id.born}. Each method
 * throws {@link BadInputException} for what cannot be proved.
 */
public final class Request {

  private final Clauses clauses;
  private final byte[] context;

  Request(Clauses clauses) {
    RequestLimits.check(clauses);
    this.clauses = clauses;
    this.context = clauses.context();
  }

  static Optional<Request> unlessEmpty(Clauses clauses) {
    return clauses.equals(Clauses.NONE) ? Optional.empty() : Optional.of(new Request(clauses));
  }

  /**
   * Asks for a credential of this issuer, with the named attributes disclosed. If its type is
   * revocable, it must also be shown unrevoked; see {@link #allowRevoked}.
   */
  public static Request of(PublicIssuer issuer, Collection<String> disclosed) {
    SortedSet<Integer> indices = new TreeSet<>();
    disclosed.forEach(name -> indices.add(AttributeRef.of(issuer, name).index()));
    return new Request(
        Clauses.of(new CredentialClause(issuer, indices, issuer.type().isRevocable())));
  }

  /** Asks for the card's Idemix pseudonym in a scope, and for no credential. */
  public static Request ofPseudonym(String scope) {
    return new Request(Clauses.NONE.withPseudonym(scope));
  }

  /** Reads a policy file, as docs/proofs.md describes it. */
  public static Request read(Path policy) {
    return read(policy, UTF_8);
  }

  /** As {@link #read(Path)}, for a file in {@code encoding} that has no byte order mark. */
  public static Request read(Path policy, Charset encoding) {
    return RequestJson.readPolicy(policy, encoding);
  }

  /** Reads the JSON of a policy, in which issuers and inspectors have names in place of folders. */
  public static Request ofPolicy(
      JsonNode policy,
      Function<String, PublicIssuer> issuers,
      Function<String, PublicInspector> inspectors) {
    return RequestJson.read(policy, issuers, inspectors);
  }

  /** Reads what {@link #toJson} wrote. The keys in it are only as trusted as its sender. */
  public static Request fromJson(String text) {
    return RequestJson.read(Json.parse(text, RequestJson.MAX_BYTES));
  }

  /** Returns the request with every public key that it needs, for a card's reader elsewhere. */
  public String toJson() {
    return Json.pretty(RequestJson.write(this));
  }

  /** Asks for both in one proof, which shows that all its credentials have one master secret. */
  public Request and(Request other) {
    return new Request(clauses.and(other.clauses));
  }

  /** Also asks for the card's pseudonym, which is stable in a scope and unlinkable across them. */
  public Request pseudonym(String scope) {
    return new Request(clauses.withPseudonym(scope));
  }

  /**
   * Adds a condition on a hidden attribute: {@code <}, {@code <=}, {@code >}, {@code >=} or {@code
   * =} with a value, or {@code =} with another attribute. Put text that comes from a user in single
   * quotes: all between the outermost two is taken exactly, and needs no escapes.
   */
  public Request where(String condition) {
    return new Request(clauses.withCondition(condition));
  }

  /**
   * Accepts the credentials that are in this request so far even if they are revoked. A revocable
   * type needs this for gates and prepared showings.
   */
  public Request allowRevoked() {
    return new Request(clauses.checkingRevocation(false));
  }

  /** Insists that some credential is revocable, and undoes {@link #allowRevoked}. */
  public Request unrevoked() {
    if (issuers().stream().noneMatch(issuer -> issuer.type().isRevocable())) {
      throw new BadInputException("No credential in the request is of a revocable type");
    }
    return new Request(clauses.checkingRevocation(true));
  }

  /** Also asks for a hidden attribute encrypted to an inspector. The proof binds the purpose. */
  public Request inspect(String attribute, PublicInspector inspector, String purpose) {
    return new Request(
        clauses.withInspection(new InspectionClause(clauses.field(attribute), inspector, purpose)));
  }

  /** Also asks for U-Prove's commitment to a hidden attribute. */
  public Request commit(String attribute) {
    return new Request(clauses.withCommitment(clauses.field(attribute)));
  }

  /** Returns the issuers of the credentials that are asked for, in order. */
  public List<PublicIssuer> issuers() {
    return clauses.parts().stream().map(CredentialClause::issuer).toList();
  }

  /** Returns the issuer of a request for exactly one credential. */
  public PublicIssuer issuer() {
    return clauses.only().issuer();
  }

  /** Returns the attributes to disclose, credential by credential, in the order of their type. */
  public List<Attribute> disclosed() {
    return clauses.fields().filter(clauses::discloses).map(AttributeRef::attribute).toList();
  }

  /** Returns the attributes that stay on the card. */
  public List<Attribute> hidden() {
    return clauses
        .fields()
        .filter(each -> !clauses.discloses(each))
        .map(AttributeRef::attribute)
        .toList();
  }

  /** Returns the scope of the pseudonym, if one is asked for. */
  public Optional<String> scope() {
    return clauses.scope();
  }

  /** Tells whether this is one credential and nothing more, as gates and prepared showings need. */
  public boolean isPlain() {
    return clauses.isPlain();
  }

  /** Tells whether the card will want the user PIN. */
  public boolean needsPin() {
    return scope().isPresent()
        || clauses.parts().stream().anyMatch(CredentialClause::unrevoked)
        || Stream.concat(disclosed().stream(), clauses.asked().map(AttributeRef::attribute))
            .anyMatch(Attribute::isGuarded);
  }

  /** Returns the 32 bytes that tie a proof to every clause, with its types and keys. */
  public byte[] context() {
    return context.clone();
  }

  /** Returns all that is asked, clause by clause. */
  public Clauses clauses() {
    return clauses;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Request that && Arrays.equals(context, that.context);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(context);
  }

  @Override
  public String toString() {
    return Stream.concat(clauses.parts().stream().map(Request::describe), clauses.claims().stream())
        .collect(joining("; "));
  }

  private static String describe(CredentialClause part) {
    return part.name()
        + " disclosing "
        + part.fields().stream()
            .filter(part::discloses)
            .map(field -> field.attribute().name())
            .toList();
  }
}
