package org.veilcard.mechanisms.catalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.hash.HmacMechanism;
import org.veilcard.mechanisms.hash.MerkleMechanism;
import org.veilcard.mechanisms.hash.OneClaimMechanism;
import org.veilcard.mechanisms.hash.SdJwtMechanism;
import org.veilcard.mechanisms.idemix.ClMechanism;
import org.veilcard.mechanisms.pairing.BbsMechanism;
import org.veilcard.mechanisms.pairing.PsMechanism;
import org.veilcard.mechanisms.pairing.RedactablePsMechanism;
import org.veilcard.mechanisms.uprove.UProveMechanism;

/** Every mechanism, by name. A new one needs its class and a line here. */
public final class Mechanisms {
  /** Made on demand, so that the hash-based ones work where the native curve library does not. */
  private static final Map<String, Supplier<Mechanism>> BY_NAME = new LinkedHashMap<>();

  static {
    BY_NAME.put("sd-jwt", SdJwtMechanism::new);
    BY_NAME.put("hmac", HmacMechanism::new);
    BY_NAME.put("merkle", MerkleMechanism::new);
    BY_NAME.put("one-claim", OneClaimMechanism::new);
    BY_NAME.put("cl", ClMechanism::at2048Bits);
    BY_NAME.put("cl-3072", ClMechanism::at3072Bits);
    BY_NAME.put("u-prove", UProveMechanism::new);
    BY_NAME.put("bbs", BbsMechanism::draft);
    BY_NAME.put("bbs-plus", BbsMechanism::plus);
    BY_NAME.put("ps", PsMechanism::new);
    BY_NAME.put("ps-redactable", RedactablePsMechanism::new);
  }

  private Mechanisms() {}

  public static List<String> names() {
    return List.copyOf(BY_NAME.keySet());
  }

  /** Ignores case and padding. An unknown name gives a {@link BadInputException} that lists all. */
  public static Mechanism named(String name) {
    String known = Choices.parse("mechanism", name, names().toArray(String[]::new));
    return Objects.requireNonNull(BY_NAME.get(known)).get();
  }
}
