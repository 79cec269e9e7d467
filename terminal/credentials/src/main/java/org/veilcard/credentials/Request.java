package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Definition;

/** What a verifier asks a card to prove. Immutable, and reusable for any number of showings. */
public final class Request {
  private static final byte[] DOMAIN = "veilcard request 1".getBytes(UTF_8);

  /** The context is a list of tagged clauses, so that new kinds leave old contexts as they are. */
  private static final byte CREDENTIAL_CLAUSE = 1;

  private final PublicIssuer issuer;
  private final SortedSet<Integer> indices;
  private final byte[] context;

  Request(PublicIssuer issuer, SortedSet<Integer> indices) {
    this.issuer = issuer;
    this.indices = Collections.unmodifiableSortedSet(indices);
    // The type id covers the key and the masks, but only as much of the names as fits a label.
    byte[] clause =
        ByteBuffer.allocate(1 + 2 * Bytes.HASH_LENGTH + Short.BYTES)
            .put(CREDENTIAL_CLAUSE)
            .put(issuer.definition().typeId())
            .put(Bytes.sha256(issuer.type().toString().getBytes(UTF_8)))
            .putShort((short) Definition.mask(indices))
            .array();
    this.context = Bytes.sha256(DOMAIN, clause);
  }

  /** Asks for a credential of this issuer, with the named attributes disclosed. */
  public static Request of(PublicIssuer issuer, Collection<String> disclosed) {
    CredentialType type = issuer.type();
    SortedSet<Integer> indices = new TreeSet<>();
    for (String name : disclosed) {
      indices.add(type.attributes().indexOf(type.attribute(name)) + 1);
    }
    return new Request(issuer, indices);
  }

  /** Returns the issuer of the credential that is asked for. */
  public PublicIssuer issuer() {
    return issuer;
  }

  /** Returns the attributes to disclose, in the order of their type. */
  public List<Attribute> disclosed() {
    return indices.stream().map(index -> issuer.type().attributes().get(index - 1)).toList();
  }

  /** Returns the attributes that stay on the card. */
  public List<Attribute> hidden() {
    List<Attribute> disclosed = disclosed();
    return issuer.type().attributes().stream().filter(each -> !disclosed.contains(each)).toList();
  }

  /** Tells whether the card will want the user PIN. */
  public boolean needsPin() {
    return disclosed().stream().anyMatch(Attribute::isGuarded);
  }

  /** Returns the 32 bytes that tie a proof to this request, its type and its issuer's key. */
  public byte[] context() {
    return context.clone();
  }

  SortedSet<Integer> indices() {
    return indices;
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
    return issuer.type().name()
        + " disclosing "
        + disclosed().stream().map(Attribute::name).toList();
  }
}
