package org.veilcard.mechanisms.catalog;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.ClaimQuery;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.IssuanceSession;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;

/**
 * Experiments that show a mechanism to lack a property. They look only at bytes, so they work on
 * any mechanism. Finding nothing does not prove that the property holds.
 */
public final class PropertyProbes {
  private static final int RUN_BYTES = 16;

  /**
   * A few shared runs can be chance: a label that all presentations have, and a random byte or two
   * beside it. This many take a shared value of 16 random bytes or more.
   */
  private static final int TELLING_RUNS = 16;

  private static final int FEW_CLAIMS = 2;
  private static final int MORE_CLAIMS = 10;
  private static final String SHOWN = "claim0";

  /** One credential, with all that its issuer saw. */
  private record Issued(byte[] credential, byte[] transcript) {}

  private final byte[] publicKey;
  private final ClaimsIssuer issuer;
  private final ClaimsHolder holder;
  private final Map<String, String> claims = new HashMap<>();

  private PropertyProbes(Mechanism mechanism, int count) {
    MechanismKeys keys = mechanism.generateKeys(count);
    publicKey = keys.publicKey();
    issuer = mechanism.issuer(keys);
    holder = mechanism.holder(publicKey);
    IntStream.range(0, count).forEach(i -> claims.put("claim" + i, "the same for all holders"));
  }

  /** Returns, for each property that an experiment found wanting, what it found. */
  public static Map<PrivacyProperty, String> run(Mechanism mechanism) {
    Map<PrivacyProperty, String> found = new EnumMap<>(PrivacyProperty.class);
    PropertyProbes few = new PropertyProbes(mechanism, FEW_CLAIMS);
    Issued one = few.issue();
    byte[] shown = few.present(one);

    PropertyProbes more = new PropertyProbes(mechanism, MORE_CLAIMS);
    if (more.present(more.issue()).length > shown.length + RUN_BYTES) {
      found.put(
          PrivacyProperty.MINIMAL, "A presentation's size gives a bound on the hidden claims");
    } else if (more.publicKey.length > few.publicKey.length + RUN_BYTES) {
      found.put(PrivacyProperty.MINIMAL, "The public key gives the number of claims");
    }

    // What is in the presentations of all holders, such as labels and claims, tells none apart.
    Set<ByteBuffer> telling = runs(shown);
    telling.removeAll(runs(few.present(few.issue())));
    if (recurIn(telling, few.present(one))) {
      found.put(
          PrivacyProperty.UNLINKABLE,
          "Two presentations of one credential share bytes that another holder's lacks");
    }
    if (recurIn(telling, one.transcript())) {
      found.put(
          PrivacyProperty.UNTRACEABLE, "A presentation repeats bytes from its own issuance alone");
    }

    if (few.worksForABorrower(mechanism, one)) {
      found.put(
          PrivacyProperty.NOT_TRANSFERABLE,
          "A copy of the stored credential, with its secret, works in another's hands");
    }
    return found;
  }

  /** The borrower is a holder of its own, who has only the public key and the copied bytes. */
  private boolean worksForABorrower(Mechanism mechanism, Issued lent) {
    ClaimQuery query = query();
    try {
      byte[] borrowed = mechanism.holder(publicKey).present(lent.credential(), query);
      return mechanism.verifier(publicKey).verify(borrowed, query).containsKey(SHOWN);
    } catch (RefusedException | BadInputException e) {
      return false;
    }
  }

  private Issued issue() {
    ByteArrayOutputStream transcript = new ByteArrayOutputStream();
    try (IssuanceSession session = issuer.begin(claims)) {
      byte[] credential =
          holder.obtain(
              claims,
              message -> {
                byte[] reply = session.answer(message);
                transcript.writeBytes(Octets.join(message, reply));
                return reply;
              });
      return new Issued(credential, transcript.toByteArray());
    }
  }

  private byte[] present(Issued issued) {
    return holder.present(issued.credential(), query());
  }

  private static boolean recurIn(Set<ByteBuffer> runs, byte[] bytes) {
    return runs(bytes).stream().filter(runs::contains).count() >= TELLING_RUNS;
  }

  /** Returns every run of {@link #RUN_BYTES} consecutive bytes. */
  private static Set<ByteBuffer> runs(byte[] bytes) {
    return IntStream.rangeClosed(0, bytes.length - RUN_BYTES)
        .mapToObj(at -> ByteBuffer.wrap(bytes, at, RUN_BYTES))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static ClaimQuery query() {
    return ClaimQuery.fresh("probe", List.of(SHOWN));
  }
}
