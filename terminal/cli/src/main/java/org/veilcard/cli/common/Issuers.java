package org.veilcard.cli.common;

import java.util.List;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;

/** What every command assumes of an issuer, and says about one that should not be relied on. */
public final class Issuers {
  private Issuers() {}

  /** What a showing discloses unless it is told: nothing, but a pass can hide nothing. */
  public static List<String> leastDisclosed(PublicIssuer issuer) {
    return issuer.type().isPass()
        ? issuer.type().attributes().stream().map(Attribute::name).toList()
        : List.of();
  }

  public static void warn(Io io, Scheme scheme) {
    if (scheme.has(Capability.DOCUMENTS)) {
      io.warn(
          "The issuer of an "
              + scheme
              + " credential can recognise each showing of it. With bbs it cannot.");
    }
    if (scheme.isWeak()) {
      io.warn(scheme + " is weak. It is here for comparison with the 2013 paper; use idemix-2048.");
    }
  }

  public static void warn(Io io, PublicIssuer issuer) {
    warn(io, List.of(issuer));
  }

  public static void warn(Io io, List<PublicIssuer> issuers) {
    issuers.stream().map(PublicIssuer::scheme).distinct().forEach(scheme -> warn(io, scheme));
    if (issuers.stream().anyMatch(PublicIssuer::isDemo)) {
      io.warn("This is the demo key, whose private half is published: anyone can forge with it.");
    }
  }
}
