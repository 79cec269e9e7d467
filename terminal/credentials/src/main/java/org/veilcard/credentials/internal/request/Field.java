package org.veilcard.credentials.internal.request;

import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;

/** An attribute of one issuer's credential, by its index from 1. */
public record Field(PublicIssuer issuer, int index) {
  /** Finds an attribute by name, or throws {@link BadInputException}. */
  public static Field of(PublicIssuer issuer, String name) {
    CredentialType type = issuer.type();
    return new Field(issuer, type.attributes().indexOf(type.attribute(name)) + 1);
  }

  /** Returns the revocation handle of a revocable type, which is its last attribute. */
  public static Field handle(PublicIssuer issuer) {
    return new Field(issuer, issuer.type().attributes().size());
  }

  public Attribute attribute() {
    return issuer.type().attributes().get(index - 1);
  }

  public boolean isHandle() {
    return issuer.type().isRevocable() && equals(handle(issuer));
  }

  /** The handle names its holder to the issuer, so no request may touch it. */
  public Field requireNoHandle() {
    if (isHandle()) {
      throw new BadInputException(
          "'" + this + "' is the revocation handle, which would identify the holder");
    }
    return this;
  }

  /** Returns type id ‖ index, as the card protocol names an attribute. */
  public byte[] bytes() {
    return Bytes.join(Internals.definition(issuer).typeId(), new byte[] {(byte) index});
  }

  @Override
  public String toString() {
    return issuer.type().name() + "." + attribute().name();
  }
}
