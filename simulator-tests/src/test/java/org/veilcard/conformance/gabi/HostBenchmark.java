package org.veilcard.conformance.gabi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CredentialSigner;

/**
 * Times our verifier and issuer beside gabi's, on the same keys and messages. The two take turns,
 * so that a change in the machine's load falls on both. CPU time is the whole process's, with its
 * garbage collector. Run it with scripts/bench-host.sh.
 */
public final class HostBenchmark {
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 5;
  private static final int VERIFICATIONS = 100;
  private static final int ISSUANCES = 20;

  /** Milliseconds per operation. */
  private record Time(double wall, double cpu) {}

  /** Prepares a batch, which is not timed, and returns the work that is. */
  private interface Batch {
    Runnable prepare();
  }

  private HostBenchmark() {}

  /** Prints the table. */
  public static void main(String[] args) {
    System.out.printf(
        "Measured on this host: ms per operation, median of %d warm rounds, 5 attributes%n",
        ROUNDS);
    System.out.printf(
        "%-12s %-20s %9s %9s %9s %9s%n",
        "scheme", "operation", "our wall", "gabi wall", "our CPU", "gabi CPU");
    for (Scheme scheme : List.of(Scheme.IDEMIX_1024, Scheme.IDEMIX_2048)) {
      Issuer issuer = Issuer.demo(scheme, GabiHostTest.TYPE);
      List<byte[]> values = AttributeValues.encode(scheme, issuer.type(), GabiHostTest.VALUES);
      try (Gabi gabi = Gabi.start(issuer)) {
        gabi.receive(values);
        compareVerifiers(issuer, gabi);
        compareIssuers(scheme, gabi, values);
      }
    }
  }

  private static void compareVerifiers(Issuer issuer, Gabi gabi) {
    Request request = issuer.request("zone", "born");
    Proof proof = gabi.prove(new Verifier().challenge(request));
    if (!gabi.verifies(proof)) {
      throw new IllegalStateException("gabi refuses its own proof.");
    }
    String json = proof.toJson();
    Runnable ours =
        () -> {
          for (int i = 0; i < VERIFICATIONS; i++) {
            Verifier.verifySaved(request, Proof.fromJson(json));
          }
        };
    row(
        issuer.scheme(),
        "verify, 2 disclosed",
        VERIFICATIONS,
        () -> ours,
        gabi,
        Gabi.verifyRequest(proof));
  }

  private static void compareIssuers(Scheme scheme, Gabi gabi, List<byte[]> values) {
    Batch ours =
        () -> {
          List<Runnable> work = new ArrayList<>();
          for (int i = 0; i < ISSUANCES; i++) {
            CredentialSigner issuance = gabi.key().begin(values);
            JsonNode commitment = gabi.commit(issuance).toJson();
            work.add(() -> issuance.sign(Commitment.fromJson(commitment)));
          }
          return () -> work.forEach(Runnable::run);
        };
    CredentialSigner sample = gabi.key().begin(values);
    ObjectNode theirs =
        Gabi.issueRequest(sample.context(), sample.nonce(), gabi.commit(sample), values);
    row(scheme, "check and issue", ISSUANCES, ours, gabi, theirs);
  }

  private static void row(
      Scheme scheme, String operation, int count, Batch ours, Gabi gabi, ObjectNode request) {
    request.put("repeat", count - 1);
    List<Time> our = new ArrayList<>();
    List<Time> their = new ArrayList<>();
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      our.add(time(ProcessHandle.current(), count, ours.prepare()));
      their.add(time(gabi.process(), count, () -> gabi.call(request)));
    }
    System.out.printf(
        Locale.ROOT,
        "%-12s %-20s %9.1f %9.1f %9.1f %9.1f%n",
        scheme,
        operation,
        median(our, Time::wall),
        median(their, Time::wall),
        median(our, Time::cpu),
        median(their, Time::cpu));
  }

  private static Time time(ProcessHandle process, int count, Runnable work) {
    Duration before = process.info().totalCpuDuration().orElseThrow();
    long start = System.nanoTime();
    work.run();
    long wall = System.nanoTime() - start;
    long cpu = process.info().totalCpuDuration().orElseThrow().minus(before).toNanos();
    return new Time(wall / 1e6 / count, cpu / 1e6 / count);
  }

  private static double median(List<Time> times, Function<Time, Double> part) {
    return times.stream().skip(WARM_UP_ROUNDS).map(part).sorted().toList().get(ROUNDS / 2);
  }
}
