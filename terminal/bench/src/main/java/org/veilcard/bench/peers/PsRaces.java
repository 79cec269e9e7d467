package org.veilcard.bench.peers;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.mechanisms.ClaimQuery;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsVerifier;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.catalog.Mechanisms;

/** The two Pointcheval-Sanders mechanisms, each against a yardstick of our own. */
final class PsRaces {
  private static final int BATCH = 100;
  private static final int BATCH_CLAIMS = 10;

  private final ClaimsHolder holder;
  private final ClaimsVerifier verifier;
  private final byte[] credential;
  private final List<String> half;

  private PsRaces(String name, int count) {
    Map<String, String> claims = new TreeMap<>();
    IntStream.range(0, count).forEach(i -> claims.put("claim" + i, "value " + i));
    Mechanism mechanism = Mechanisms.named(name);
    MechanismKeys keys = mechanism.generateKeys(count);
    holder = mechanism.holder(keys.publicKey());
    verifier = mechanism.verifier(keys.publicKey());
    credential = holder.obtainFrom(mechanism.issuer(keys), claims);
    half = claims.keySet().stream().limit(count / 2).toList();
    verify(present());
  }

  /** At most twice the time of BBS, so at least half as fast. */
  static Race redactablePresentation() {
    return Race.run(
        "Redactable PS, present, 100 claims",
        Contender.ours("Veilcard", new PsRaces("ps-redactable", Mechanism.MOST_CLAIMS)::present),
        Contender.ours("our BBS", new PsRaces("bbs", Mechanism.MOST_CLAIMS)::present),
        OptionalDouble.of(0.5));
  }

  /** At most 60 % of the time of verifying singly. */
  static Race batchVerification() {
    PsRaces ps = new PsRaces("ps", BATCH_CLAIMS);
    List<ClaimsVerifier.Submission> batch = Stream.generate(ps::present).limit(BATCH).toList();
    return Race.run(
        "PS, verify 100 proofs of 10 claims as a batch",
        Contender.ours(
            "Veilcard",
            () -> Race.require(ps.verifier.verifyAll(batch).accepted().size() == BATCH)),
        Contender.ours("ours, singly", () -> batch.forEach(ps::verify)),
        OptionalDouble.of(1 / 0.6));
  }

  private ClaimsVerifier.Submission present() {
    ClaimQuery query = ClaimQuery.fresh("benchmark", half);
    return new ClaimsVerifier.Submission(holder.present(credential, query), query);
  }

  private void verify(ClaimsVerifier.Submission shown) {
    Race.require(verifier.verify(shown.presentation(), shown.query()).size() == half.size());
  }
}
