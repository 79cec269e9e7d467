package org.veilcard.credentials;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A credential scheme with its parameters. Later versions may add more. */
public enum Scheme {
  // Providers are named in strings, as in java.security, because their packages depend on this one.

  /** Idemix at the size of the 2013 paper. Too weak for real use. */
  IDEMIX_1024("idemix-1024", 1, "org.veilcard.credentials.idemix.IdemixProvider"),
  IDEMIX_2048("idemix-2048", 2, "org.veilcard.credentials.idemix.IdemixProvider"),
  UPROVE_P256("uprove-p256", 3, "org.veilcard.credentials.uprove.UProveProvider"),
  UPROVE_2048("uprove-2048", 4, "org.veilcard.credentials.uprove.UProveProvider"),
  BBS("bbs", 5, "org.veilcard.credentials.bbs.BbsProvider"),
  /** Verifiers cannot link two showings, as each spends a credential, but its issuer can. */
  SD_JWT("sd-jwt", 6, "org.veilcard.credentials.sdjwt.SdJwtProvider");

  private static final Map<Scheme, SchemeProvider> PROVIDERS = new ConcurrentHashMap<>();

  private final String id;
  private final int code;
  private final String providerClass;

  Scheme(String id, int code, String providerClass) {
    this.id = id;
    this.code = code;
    this.providerClass = providerClass;
  }

  /** Returns the scheme with a name such as {@code idemix-2048}. */
  public static Scheme parse(String name) {
    return Choices.parse("scheme", name, values());
  }

  /** Returns the scheme's number in the card protocol. */
  public int code() {
    return code;
  }

  /** Tells whether keys of this size are within reach of an attacker. */
  public boolean isWeak() {
    return provider().isWeak();
  }

  /** Tells whether the scheme can do this. A card may still be built without it. */
  public boolean has(Capability capability) {
    return provider().capabilities().contains(capability);
  }

  /** Returns how many attributes a credential can have. */
  public int mostAttributes() {
    return provider().mostAttributes();
  }

  /** Throws a {@link BadInputException} that names a scheme which can, unless this one can. */
  public void require(Capability capability) {
    if (!has(capability)) {
      String others =
          Arrays.stream(values())
              .filter(other -> other.has(capability) && !other.isWeak())
              .map(Scheme::toString)
              .collect(Collectors.joining(" or "));
      throw new BadInputException("%s has no %s. Use %s".formatted(this, capability, others));
    }
  }

  SchemeProvider provider() {
    return PROVIDERS.computeIfAbsent(this, Scheme::loadProvider);
  }

  private SchemeProvider loadProvider() {
    try {
      return Class.forName(providerClass)
          .asSubclass(SchemeProvider.class)
          .getConstructor(Scheme.class)
          .newInstance(this);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load " + providerClass, e);
    }
  }

  /** Returns the name used in files and on the command line. */
  @Override
  public String toString() {
    return id;
  }
}
