package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.veilcard.credentials.Progress;

/**
 * The search for safe primes. Every candidate is drawn afresh, since stepping from one to the next
 * would favour primes that follow long gaps. Trial division strikes out 99 % of them first.
 */
final class SafePrimes {
  private static final int SIEVE_LIMIT = 1 << 13;
  private static final long REPORT_MILLIS = 100;

  /** Odd primes whose product fits a long, so that one long division serves them all. */
  private record Group(BigInteger product, List<Integer> primes) {}

  private static final List<Group> SIEVE = sieve();

  private SafePrimes() {}

  /** Returns two safe primes with their top two bits set, so that n has exactly twice the bits. */
  static Factors find(int bits, Progress progress) {
    BlockingQueue<BigInteger> found = new LinkedBlockingQueue<>();
    AtomicLong drawn = new AtomicLong();
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService workers = Executors.newFixedThreadPool(cores);
    try {
      for (int i = 0; i < cores; i++) {
        workers.execute(() -> search(bits, found, drawn));
      }
      // About one candidate in (ln p)^2 / 2.64 is a safe prime, and two are needed.
      double expected = 2 * Math.pow(bits * Math.log(2), 2) / 2.64;
      List<BigInteger> primes = new ArrayList<>();
      while (primes.size() < 2) {
        progress.report("Searching for safe primes", 0.9 * -Math.expm1(-drawn.get() / expected));
        BigInteger prime = found.poll(REPORT_MILLIS, TimeUnit.MILLISECONDS);
        if (prime != null && !primes.contains(prime)) {
          primes.add(prime);
        }
      }
      return new Factors(primes.get(0), primes.get(1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Key generation was interrupted");
    } finally {
      workers.shutdownNow();
    }
  }

  static boolean isSafe(BigInteger p) {
    return p.isProbablePrime(IdemixParameters.PRIME_CERTAINTY)
        && p.shiftRight(1).isProbablePrime(IdemixParameters.PRIME_CERTAINTY);
  }

  /** Tells whether no small prime divides x or, if it must be safe, (x - 1) / 2. */
  static boolean passesSieve(BigInteger x, boolean safe) {
    for (Group group : SIEVE) {
      long rest = x.mod(group.product).longValueExact();
      for (int prime : group.primes) {
        if (rest % prime <= (safe ? 1 : 0)) {
          return false;
        }
      }
    }
    return true;
  }

  private static void search(int bits, BlockingQueue<BigInteger> found, AtomicLong drawn) {
    SecureRandom random = new SecureRandom();
    BigInteger three = BigInteger.valueOf(3);
    BigInteger fixedBits = three.shiftLeft(bits - 2).or(three);
    while (!Thread.currentThread().isInterrupted()) {
      BigInteger p = new BigInteger(bits, random).or(fixedBits);
      drawn.incrementAndGet();
      if (passesSieve(p, true) && TWO.modPow(p.subtract(ONE), p).equals(ONE) && isSafe(p)) {
        found.add(p);
      }
    }
  }

  private static List<Group> sieve() {
    List<Group> groups = new ArrayList<>();
    List<Integer> primes = new ArrayList<>();
    long product = 1;
    for (int odd = 3; odd < SIEVE_LIMIT; odd += 2) {
      int candidate = odd;
      if (IntStream.rangeClosed(2, (int) Math.sqrt(odd)).anyMatch(d -> candidate % d == 0)) {
        continue;
      }
      if (product > Long.MAX_VALUE / odd) {
        groups.add(new Group(BigInteger.valueOf(product), List.copyOf(primes)));
        primes.clear();
        product = 1;
      }
      product *= odd;
      primes.add(odd);
    }
    groups.add(new Group(BigInteger.valueOf(product), List.copyOf(primes)));
    return List.copyOf(groups);
  }
}
