package org.veilcard.bench.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.veilcard.mechanisms.ClaimQuery;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.ClaimsVerifier;
import org.veilcard.mechanisms.IssuanceSession;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.MechanismKeys;

/** Times one mechanism at one number of claims, from bytes to bytes, and verifies every result. */
final class MechanismRun {
  /** An operation is repeated beyond the least number of runs until it has taken this long. */
  private static final double WORTH_MS = 60;

  private static final int MOST_EXTRA_RUNS = 50;

  /** Each key must be loaded and tried, so keys get at most this many runs, and slow ones two. */
  private static final int KEY_RUNS = 3;

  private static final double SLOW_KEY_MS = 100;

  private static final double MOST_WARM_UP_MS = 1200;
  private static final int WARM_UP_CLAIMS = 4;

  private final Mechanism mechanism;
  private final Map<String, String> claims = new LinkedHashMap<>();
  private final CpuStopwatch watch = CpuStopwatch.ofThread();
  private final List<Measurement> measured = new ArrayList<>();

  /** The roles under one key, and the latest credential. */
  private final class Parties {
    final MechanismKeys keys;
    final ClaimsIssuer issuer;
    final ClaimsHolder holder;
    final ClaimsVerifier verifier;
    byte[] credential;

    /** Obtaining a credential checks it, and with that the keys. */
    Parties(MechanismKeys keys) {
      this.keys = keys;
      issuer = mechanism.issuer(keys);
      holder = mechanism.holder(keys.publicKey());
      verifier = mechanism.verifier(keys.publicKey());
      credential = holder.obtainFrom(issuer, claims);
    }
  }

  /** The times of a presentation and of its verification, and its size. */
  private record Shown(double presentMs, double verifyMs, int bytes) {}

  /** Each claim has a name of 8 bytes and a value of 16. */
  MechanismRun(Mechanism mechanism, int count) {
    this.mechanism = mechanism;
    for (int i = 1; i <= count; i++) {
      claims.put(
          String.format(Locale.ROOT, "claim%03d", i), String.format(Locale.ROOT, "value %010d", i));
    }
  }

  /** Runs every operation until the JVM has had time to compile it. */
  static void warmUp(Mechanism mechanism) {
    MechanismRun run =
        new MechanismRun(mechanism.withPublishedPrimes().orElse(mechanism), WARM_UP_CLAIMS);
    Parties parties = run.new Parties(run.mechanism.generateKeys(WARM_UP_CLAIMS));
    WarmUp.run(
        () -> {
          run.issue(parties);
          run.check(parties);
          run.show(parties, WARM_UP_CLAIMS / 2);
        },
        MOST_WARM_UP_MS);
  }

  List<Measurement> measure(ComparisonPlan plan) {
    Parties parties = measureKeys(plan);
    int runs = plan.runs();
    List<Double> issuing = repeat(runs, () -> issue(parties), Double::doubleValue);
    add(HostOperation.ISSUE, 0, issuing, parties.credential.length);
    List<Double> checking = repeat(runs, () -> check(parties), Double::doubleValue);
    add(HostOperation.CHECK, 0, checking, parties.credential.length);
    for (int disclosed :
        plan.shares().stream()
            .map(share -> ComparisonPlan.disclosed(claims.size(), share))
            .distinct()
            .toList()) {
      // The first presentation fills the tables and caches that belong to the key.
      int bytes = show(parties, disclosed).bytes;
      List<Shown> shown =
          repeat(runs, () -> show(parties, disclosed), each -> each.presentMs + each.verifyMs);
      add(HostOperation.PRESENT, disclosed, shown.stream().map(Shown::presentMs).toList(), bytes);
      add(HostOperation.VERIFY, disclosed, shown.stream().map(Shown::verifyMs).toList(), bytes);
    }
    return measured;
  }

  private Parties measureKeys(ComparisonPlan plan) {
    Optional<Mechanism> withoutSearch = mechanism.withPublishedPrimes();
    boolean searches = withoutSearch.isPresent() && plan.safePrimes();
    Mechanism maker = searches ? mechanism : withoutSearch.orElse(mechanism);
    CpuStopwatch keyWatch = searches ? CpuStopwatch.ofProcess() : watch;
    List<Double> times = new ArrayList<>();
    Parties parties;
    do {
      MechanismKeys keys = keyWatch.time(() -> maker.generateKeys(claims.size()));
      times.add(keyWatch.lap());
      parties = new Parties(keys);
    } while (times.size() < Math.min(times.get(0) < SLOW_KEY_MS ? KEY_RUNS : 2, plan.runs()));
    measured.add(
        new Measurement(
            mechanism.name(),
            HostOperation.KEYGEN,
            claims.size(),
            0,
            times,
            parties.keys.publicKey().length,
            parties.keys.secretKey().length,
            withoutSearch.isPresent() && !searches));
    return parties;
  }

  private double issue(Parties parties) {
    try (IssuanceSession session = watch.time(() -> parties.issuer.begin(claims))) {
      parties.credential =
          parties.holder.obtain(claims, message -> watch.time(() -> session.answer(message)));
    }
    return watch.lap();
  }

  private double check(Parties parties) {
    requireEqual(claims, watch.time(() -> parties.holder.check(parties.credential)));
    return watch.lap();
  }

  private Shown show(Parties parties, int disclosed) {
    ClaimQuery query =
        ClaimQuery.fresh(
            "https://verifier.example", claims.keySet().stream().limit(disclosed).toList());
    Map<String, String> expected = new HashMap<>(claims);
    expected.keySet().retainAll(query.names());
    byte[] presentation = watch.time(() -> parties.holder.present(parties.credential, query));
    double presentMs = watch.lap();
    requireEqual(expected, watch.time(() -> parties.verifier.verify(presentation, query)));
    return new Shown(presentMs, watch.lap(), presentation.length);
  }

  private static <T> List<T> repeat(int least, Supplier<T> run, ToDoubleFunction<T> ms) {
    List<T> runs = new ArrayList<>();
    double spent = 0;
    while (runs.size() < least || (spent < WORTH_MS && runs.size() < MOST_EXTRA_RUNS)) {
      T result = run.get();
      runs.add(result);
      spent += ms.applyAsDouble(result);
    }
    return runs;
  }

  private void add(HostOperation operation, int disclosed, List<Double> times, int bytes) {
    measured.add(
        new Measurement(
            mechanism.name(), operation, claims.size(), disclosed, times, bytes, 0, false));
  }

  private void requireEqual(Map<String, String> expected, Map<String, String> found) {
    if (!expected.equals(found)) {
      throw new IllegalStateException(mechanism.name() + " gave other claims than it was issued");
    }
  }
}
