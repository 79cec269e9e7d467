package org.veilcard.credentials;

import org.veilcard.credentials.spi.Octets;

/** An attribute of one issuer's credential, by its index from 1. */
public record AttributeRef(PublicIssuer issuer, int index) {
  /** Finds an attribute by name, or throws {@link BadInputException}. */
  public static AttributeRef of(PublicIssuer issuer, String name) {
    CredentialType type = issuer.type();
    return new AttributeRef(issuer, type.attributes().indexOf(type.attribute(name)) + 1);
  }

  /** Returns the revocation handle of a revocable type, which is its last attribute. */
  public static AttributeRef handle(PublicIssuer issuer) {
    return new AttributeRef(issuer, issuer.type().attributes().size());
  }

  public Attribute attribute() {
    return issuer.type().attributes().get(index - 1);
  }

  public boolean isHandle() {
    return issuer.type().isRevocable() && equals(handle(issuer));
  }

  /** The handle names its holder to the issuer, so no request may touch it. */
  public AttributeRef requireNoHandle() {
    if (isHandle()) {
      throw new BadInputException(
          "'" + this + "' is the revocation handle, which would identify the holder");
    }
    return this;
  }

  /** Returns type id ‖ index, as the card protocol names an attribute. */
  public byte[] bytes() {
    return Octets.join(issuer.definition().typeId(), new byte[] {(byte) index});
  }

  @Override
  public String toString() {
    return issuer.type().name() + "." + attribute().name();
  }
}
