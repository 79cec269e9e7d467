package org.veilcard.credentials;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a credential says: a name and 1 to 64 attributes, as far as its scheme allows. Immutable.
 */
public final class CredentialType {
  private static final int MAX_ATTRIBUTES = 64;
  private static final int MAX_TOKEN_INFORMATION = 48;
  private static final Pattern NAME = Pattern.compile("(?! )[\\p{L}\\p{M}\\p{N} ._-]{1,64}(?<! )");

  private static final Attribute HANDLE = Attribute.of("handle", AttributeKind.INT).guarded();

  private final String name;
  private final List<Attribute> attributes;
  private final byte[] tokenInformation;
  private final boolean openToGates;
  private final boolean revocable;
  private final boolean device;
  private final boolean pass;

  private CredentialType(
      String name,
      List<Attribute> attributes,
      byte[] tokenInformation,
      boolean openToGates,
      boolean revocable,
      boolean device,
      boolean pass) {
    this.name = name;
    this.attributes = List.copyOf(attributes);
    this.tokenInformation = tokenInformation.clone();
    this.openToGates = openToGates;
    this.revocable = revocable;
    this.device = device;
    this.pass = pass;
  }

  /** Returns a type with these attributes, in this order. */
  public static CredentialType of(String name, List<Attribute> attributes) {
    if (!NAME.matcher(name).matches()) {
      throw new BadInputException(
          Choices.quote(name)
              + " cannot name a credential type. Use 1 to 64 letters, digits, inner spaces, '.',"
              + " '_' or '-'");
    }
    if (attributes.isEmpty() || attributes.size() > MAX_ATTRIBUTES) {
      throw new BadInputException(
          "A credential has 1 to " + MAX_ATTRIBUTES + " attributes, not " + attributes.size());
    }
    Set<String> names = new HashSet<>();
    for (Attribute attribute : attributes) {
      if (!names.add(attribute.name())) {
        throw new BadInputException("The attribute '" + attribute.name() + "' is listed twice");
      }
    }
    return new CredentialType(name, attributes, new byte[0], true, false, false, false);
  }

  /** Reads attributes such as {@code zone:int,born:date:pin}; see {@link Attribute#parse}. */
  public static CredentialType parse(String name, String attributes) {
    return of(
        Choices.strip(name),
        Arrays.stream(attributes.split(",", -1))
            .filter(part -> !Choices.strip(part).isEmpty())
            .map(Attribute::parse)
            .toList());
  }

  /**
   * Returns a copy with U-Prove's token information (TI), of up to 48 bytes. Every showing reveals
   * it, so keep it the same for a whole product and period.
   */
  public CredentialType withTokenInformation(byte[] information) {
    if (information.length > MAX_TOKEN_INFORMATION) {
      throw new BadInputException(
          "Token information has at most "
              + MAX_TOKEN_INFORMATION
              + " bytes, not "
              + information.length);
    }
    return new CredentialType(name, attributes, information, openToGates, revocable, device, pass);
  }

  /** Returns a copy that a gate cannot ask for, even with nothing disclosed. */
  public CredentialType hiddenFromGates() {
    List<Attribute> hidden = attributes.stream().map(Attribute::hiddenFromGates).toList();
    return new CredentialType(name, hidden, tokenInformation, false, revocable, device, pass);
  }

  /**
   * Returns a copy whose Idemix credentials the issuer can revoke. It has one more attribute, the
   * guarded {@code handle}, whose value the issuer draws and no request may ask about.
   */
  public CredentialType revocable() {
    if (revocable) {
      return this;
    }
    if (attributes.stream().anyMatch(each -> each.name().equals(HANDLE.name()))) {
      throw new BadInputException(
          "A revocable type has no attribute of its own named '" + HANDLE.name() + "'");
    }
    List<Attribute> all = Stream.concat(attributes.stream(), Stream.of(HANDLE)).toList();
    return new CredentialType(name, all, tokenInformation, openToGates, true, device, pass);
  }

  /** Returns a copy whose U-Prove tokens are bound to the card's Device key, for pseudonyms. */
  public CredentialType deviceProtected() {
    return new CredentialType(
        name, attributes, tokenInformation, openToGates, revocable, true, pass);
  }

  /**
   * Returns a copy whose {@code bbs} credentials are passes, which a card proves in a third of the
   * time. A pass always discloses all its attributes. It has no secret of the card, so whoever
   * issues it could show it too, and a card takes one only inside a desk's channel.
   */
  public CredentialType asPass() {
    return new CredentialType(
        name, attributes, tokenInformation, openToGates, revocable, device, true);
  }

  public boolean isPass() {
    return pass;
  }

  public boolean isRevocable() {
    return revocable;
  }

  public boolean isDeviceProtected() {
    return device;
  }

  public String name() {
    return name;
  }

  /** Returns every attribute that a card holds, with the handle of a revocable type last. */
  public List<Attribute> attributes() {
    return attributes;
  }

  /** Returns the attributes that are given values at issuance: all but a revocation handle. */
  public List<Attribute> ownAttributes() {
    return revocable ? attributes.subList(0, attributes.size() - 1) : attributes;
  }

  public byte[] tokenInformation() {
    return tokenInformation.clone();
  }

  public boolean isGateReadable() {
    return openToGates;
  }

  /** Returns the attribute with this name, or throws {@link BadInputException}. */
  public Attribute attribute(String attributeName) {
    for (Attribute attribute : attributes) {
      if (attribute.name().equals(Choices.strip(attributeName))) {
        return attribute;
      }
    }
    String known = attributes.stream().map(Attribute::name).collect(joining(", "));
    throw new BadInputException(
        "Unknown attribute " + Choices.quote(attributeName) + ". '" + name + "' has: " + known);
  }

  /**
   * Checks that {@code given} holds one fitting value for each of {@link #ownAttributes}, and
   * nothing else.
   *
   * @return the values in this type's order, each in the class of its {@link AttributeKind}
   */
  public Map<String, Object> values(Map<String, ?> given) {
    Map<Attribute, Object> found = someValues(given);
    Map<String, Object> values = new LinkedHashMap<>();
    for (Attribute attribute : ownAttributes()) {
      Object value = found.get(attribute);
      if (value == null) {
        throw new BadInputException("No value is given for '" + attribute.name() + "'");
      }
      values.put(attribute.name(), attribute.value(value));
    }
    return values;
  }

  /** Finds the attribute of each value that is given, without checking the values. */
  Map<Attribute, Object> someValues(Map<String, ?> given) {
    Map<Attribute, Object> found = new LinkedHashMap<>();
    given.forEach(
        (key, value) -> {
          if (value != null && found.put(attribute(key), value) != null) {
            throw new BadInputException("The attribute " + Choices.quote(key) + " is given twice");
          }
        });
    if (revocable && found.containsKey(HANDLE)) {
      throw new BadInputException("The issuer draws the revocation handle. Give it no value");
    }
    return found;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CredentialType that
        && name.equals(that.name)
        && attributes.equals(that.attributes)
        && Arrays.equals(tokenInformation, that.tokenInformation)
        && openToGates == that.openToGates
        && revocable == that.revocable
        && device == that.device
        && pass == that.pass;
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        name, attributes, Arrays.hashCode(tokenInformation), openToGates, revocable, device, pass);
  }

  @Override
  public String toString() {
    return attributes.stream().map(Attribute::toString).collect(joining(",", name + "(", ")"))
        + (revocable ? "+revocable" : "")
        + (device ? "+device" : "")
        + (pass ? "+pass" : "");
  }

  /** Returns this type, unless it needs something that the scheme cannot do. */
  CredentialType requireCarriedBy(Scheme scheme) {
    if (tokenInformation.length > 0) {
      scheme.require(Capability.TOKEN_INFORMATION);
    }
    if (device) {
      scheme.require(Capability.DEVICE_KEY);
    }
    if (revocable) {
      scheme.require(Capability.REVOCATION);
    }
    if (attributes.stream().anyMatch(attribute -> attribute.name().contains("."))) {
      scheme.require(Capability.DOCUMENTS);
    }
    if (pass) {
      scheme.require(Capability.PASSES);
    }
    if (attributes.size() > scheme.mostAttributes()) {
      throw new BadInputException(
          "A credential of %s has up to %d attributes, not %d%s"
              .formatted(
                  scheme,
                  scheme.mostAttributes(),
                  attributes.size(),
                  revocable ? " with its revocation handle" : ""));
    }
    return this;
  }
}
