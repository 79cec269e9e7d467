package org.veilcard.credentials.internal;

import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.idemix.IdemixProvider;
import org.veilcard.credentials.internal.uprove.Group;
import org.veilcard.credentials.internal.uprove.UProveProvider;

/** The one place that names each scheme's implementation. */
public final class Providers {
  private Providers() {}

  public static SchemeProvider of(Scheme scheme) {
    return switch (scheme) {
      case IDEMIX_1024, IDEMIX_2048 -> new IdemixProvider(scheme);
      case UPROVE_P256 -> new UProveProvider(Group.p256());
      case UPROVE_2048 -> new UProveProvider(Group.subgroup2048());
    };
  }
}
