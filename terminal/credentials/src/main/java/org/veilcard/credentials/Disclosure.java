package org.veilcard.credentials;

import java.time.LocalDate;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.credentials.spi.Octets;

/** What a verifier learnt from a valid proof. */
public final class Disclosure {
  private static final HexFormat HEX = HexFormat.of();

  private final Request request;
  private final Map<AttributeRef, Object> values = new LinkedHashMap<>();
  private final Findings findings;

  private Disclosure(Request request, Findings findings) {
    this.request = request;
    this.findings = findings;
    for (AttributeRef field :
        request.clauses().fields().filter(request.clauses()::discloses).toList()) {
      byte[] value = Objects.requireNonNull(findings.values().get(field));
      values.put(
          field, AttributeValues.decode(field.issuer().scheme(), field.attribute().kind(), value));
    }
  }

  /**
   * For providers: wraps verified findings, or refuses a value that is not of its attribute's kind.
   */
  public static Disclosure of(Request request, Findings findings) {
    return RefusedException.ifMalformed("proof", () -> new Disclosure(request, findings));
  }

  /** Returns the request that the proof answers. */
  public Request request() {
    return request;
  }

  /**
   * Returns the disclosed values in order; see {@link AttributeKind} for their classes. With
   * several credentials, the keys are {@code type.attribute}.
   */
  public Map<String, Object> attributes() {
    Map<String, Object> named = new LinkedHashMap<>();
    values.forEach((field, value) -> named.put(request.clauses().name(field), value));
    return Collections.unmodifiableMap(named);
  }

  /** Returns the disclosed values of one credential, by their plain names. */
  public Map<String, Object> attributes(PublicIssuer issuer) {
    if (!request.issuers().contains(issuer)) {
      throw new BadInputException("The request has no credential " + issuer);
    }
    Map<String, Object> named = new LinkedHashMap<>();
    values.forEach(
        (field, value) -> {
          if (field.issuer().equals(issuer)) {
            named.put(field.attribute().name(), value);
          }
        });
    return Collections.unmodifiableMap(named);
  }

  public String text(String name) {
    return get(name, String.class);
  }

  public long integer(String name) {
    return get(name, Long.class);
  }

  public LocalDate date(String name) {
    return get(name, LocalDate.class);
  }

  public boolean bool(String name) {
    return get(name, Boolean.class);
  }

  /** Returns the pseudonym, if one was asked for: the SHA-256 of its group element, in hex. */
  public Optional<String> pseudonym() {
    return findings.pseudonym().map(element -> HEX.formatHex(Octets.sha256(element)));
  }

  /** Returns U-Prove's commitments by attribute, each a group element in hex. */
  public Map<String, String> commitments() {
    Map<String, String> named = new LinkedHashMap<>();
    for (AttributeRef field : request.clauses().committed()) {
      byte[] element = Objects.requireNonNull(findings.commitments().get(field));
      named.put(field.attribute().name(), HEX.formatHex(element));
    }
    return Collections.unmodifiableMap(named);
  }

  /** Returns, in hex, what a second showing of this token would repeat, in a scheme with tokens. */
  public Optional<String> tokenId() {
    return findings.tokenId().map(HEX::formatHex);
  }

  /** Returns a line for people on each thing that was proved, beyond the credentials' values. */
  public List<String> proved() {
    return request.clauses().claims();
  }

  private <T> T get(String name, Class<T> expected) {
    AttributeRef field = request.clauses().field(name);
    Object value = values.get(field);
    if (value == null) {
      throw new BadInputException(Choices.quote(name) + " was not disclosed");
    }
    if (!expected.isInstance(value)) {
      throw new BadInputException(
          Choices.quote(name) + " is of the kind " + field.attribute().kind());
    }
    return expected.cast(value);
  }

  @Override
  public String toString() {
    return attributes().toString();
  }
}
