package org.veilcard.bench.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.veilcard.bench.render.Grid;
import org.veilcard.mechanisms.ClaimQuery;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.ClaimsVerifier;
import org.veilcard.mechanisms.IssuanceSession;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.MechanismKeys;

/** Times one mechanism at one number of claims, from bytes to bytes, and verifies every result. */
final class MechanismRun {
  /** A quick operation is repeated within each round, so that all rounds take this long. */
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
  private final ComparisonPlan plan;
  private final Keyed keyed;
  private final List<Double> issuing = new ArrayList<>();
  private final List<Double> checking = new ArrayList<>();

  /** By the number of claims that are disclosed. */
  private final Map<Integer, List<Shown>> showing = new TreeMap<>();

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

  /** The last of the keys that were timed, and their times. */
  private record Keyed(Parties parties, Measurement row) {}

  /** Times the making of keys. Each claim has a name of 8 bytes and a value of 16. */
  MechanismRun(Mechanism mechanism, int count, ComparisonPlan plan) {
    this.mechanism = mechanism;
    this.plan = plan;
    for (int i = 1; i <= count; i++) {
      claims.put(
          String.format(Locale.ROOT, "claim%03d", i), String.format(Locale.ROOT, "value %010d", i));
    }
    keyed = measureKeys();
    for (int share : plan.shares()) {
      showing.put(ComparisonPlan.disclosed(count, share), new ArrayList<>());
    }
    // The first presentations fill the tables and caches that belong to the key.
    showing.keySet().forEach(disclosed -> show(keyed.parties, disclosed));
  }

  /** Runs every operation until the JVM has had time to compile it. */
  static void warmUp(Mechanism mechanism) {
    ComparisonPlan once =
        new ComparisonPlan(List.of(mechanism), List.of(WARM_UP_CLAIMS), List.of(), 1, false);
    MechanismRun run = new MechanismRun(mechanism, WARM_UP_CLAIMS, once);
    Parties parties = run.keyed.parties;
    WarmUp.run(
        () -> {
          run.issue(parties);
          run.check(parties);
          run.show(parties, WARM_UP_CLAIMS / 2);
        },
        MOST_WARM_UP_MS);
  }

  /** Times each operation at least once more. */
  void measureRound() {
    Parties parties = keyed.parties;
    issuing.addAll(repeat(() -> issue(parties), Double::doubleValue));
    checking.addAll(repeat(() -> check(parties), Double::doubleValue));
    showing.forEach(
        (disclosed, runs) ->
            runs.addAll(
                repeat(() -> show(parties, disclosed), each -> each.presentMs + each.verifyMs)));
  }

  @Override
  public String toString() {
    return mechanism.name() + ", " + Grid.count(claims.size(), "claim");
  }

  List<Measurement> rows() {
    List<Measurement> rows = new ArrayList<>(List.of(keyed.row));
    int stored = keyed.parties.credential.length;
    rows.add(row(HostOperation.ISSUE, 0, issuing, stored));
    rows.add(row(HostOperation.CHECK, 0, checking, stored));
    showing.forEach(
        (disclosed, runs) -> {
          int bytes = runs.get(0).bytes;
          rows.add(
              row(
                  HostOperation.PRESENT,
                  disclosed,
                  runs.stream().map(Shown::presentMs).toList(),
                  bytes));
          rows.add(
              row(
                  HostOperation.VERIFY,
                  disclosed,
                  runs.stream().map(Shown::verifyMs).toList(),
                  bytes));
        });
    return rows;
  }

  private Keyed measureKeys() {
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
    return new Keyed(
        parties,
        new Measurement(
            mechanism.name(),
            HostOperation.KEYGEN,
            claims.size(),
            0,
            times,
            parties.keys.publicKey().length,
            parties.keys.secretKey().length,
            withoutSearch.isPresent() && !searches));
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

  private <T> List<T> repeat(Supplier<T> run, ToDoubleFunction<T> ms) {
    List<T> runs = new ArrayList<>();
    double spent = 0;
    do {
      T result = run.get();
      runs.add(result);
      spent += ms.applyAsDouble(result);
    } while (spent * plan.runs() < WORTH_MS && runs.size() * plan.runs() < MOST_EXTRA_RUNS);
    return runs;
  }

  private Measurement row(HostOperation operation, int disclosed, List<Double> times, int bytes) {
    return new Measurement(
        mechanism.name(), operation, claims.size(), disclosed, times, bytes, 0, false);
  }

  private void requireEqual(Map<String, String> expected, Map<String, String> found) {
    if (!expected.equals(found)) {
      throw new IllegalStateException(mechanism.name() + " gave other claims than it was issued");
    }
  }
}
