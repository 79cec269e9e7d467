package org.veilcard.credentials;

import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import org.veilcard.credentials.internal.Choices;

/** What a verifier learnt from a valid proof. */
public final class Disclosure {
  private final Request request;
  private final Map<String, Object> attributes;

  Disclosure(Request request, Map<String, Object> attributes) {
    this.request = request;
    this.attributes = Collections.unmodifiableMap(attributes);
  }

  /** Returns the request that the proof answers. */
  public Request request() {
    return request;
  }

  /** Returns the disclosed values in their type's order; see {@link AttributeKind} for classes. */
  public Map<String, Object> attributes() {
    return attributes;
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

  private <T> T get(String name, Class<T> expected) {
    Attribute attribute = request.issuer().type().attribute(name);
    Object value = attributes.get(attribute.name());
    if (value == null) {
      throw new BadInputException(Choices.quote(name) + " was not disclosed");
    }
    if (!expected.isInstance(value)) {
      throw new BadInputException(Choices.quote(name) + " is of the kind " + attribute.kind());
    }
    return expected.cast(value);
  }

  @Override
  public String toString() {
    return attributes.toString();
  }
}
