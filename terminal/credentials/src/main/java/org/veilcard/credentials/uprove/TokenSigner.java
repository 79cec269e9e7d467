package org.veilcard.credentials.uprove;

import java.io.Closeable;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Turns;

/** The issuer's side of the tokens for one set of values (U-Prove 1.1, section 2.5). */
public final class TokenSigner {
  /** A card blinds a token of the subgroup about this many times as slowly as one on the curve. */
  private static final int SUBGROUP_SLOWNESS = 3;

  private final PrimeOrderGroup group;
  private final BigInteger y0;
  private final Element gamma;
  private final Turns turns;
  private final Supplier<BigInteger> masks;

  /** a = g^w and b = gamma^w. */
  public record Offer(Element a, Element b) {}

  /** The other side, which answers an offer with its blinded challenge c. */
  @FunctionalInterface
  public interface Prover<E extends Exception> {
    BigInteger blind(Offer offer) throws IOException, E;
  }

  TokenSigner(
      PrimeOrderGroup group,
      BigInteger y0,
      Element gamma,
      Turns turns,
      Supplier<BigInteger> masks) {
    this.group = group;
    this.y0 = y0;
    this.gamma = gamma;
    this.turns = turns;
    this.masks = masks;
  }

  /** z = gamma^y_0, which all of these tokens share. */
  public Element z() {
    return gamma.powSecret(y0);
  }

  /** Issues one token to a prover in this process, and returns the issuer's response. */
  public <E extends Exception> BigInteger sign(Prover<E> prover) throws IOException, E {
    try (Round round = open()) {
      return round.respond(prover.blind(round.offer));
    }
  }

  /** Makes the offer for one token, after any other that is open under this key has ended. */
  public Round open() throws IOException {
    return open(
        turns.limit().multipliedBy(group.equals(PrimeOrderGroup.p256()) ? 1 : SUBGROUP_SLOWNESS));
  }

  Round open(Duration limit) throws IOException {
    BigInteger w = masks.get();
    Offer offer = new Offer(group.generator().powSecret(w), gamma.powSecret(w));
    return new Round(w, offer, turns.take(), limit);
  }

  /**
   * One open offer. It ends with its response, when it is closed, or when its time is up, whichever
   * comes first, so a holder who vanishes cannot keep the key from others.
   */
  public final class Round implements AutoCloseable {
    public final Offer offer;
    private final BigInteger w;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
    private Round(BigInteger w, Offer offer, Closeable turn, Duration limit) {
      this.w = w;
      this.offer = offer;
      ended
          .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
          .thenRun(() -> release(turn));
    }

    /** Returns r = c y_0 + w, at most once, as two responses for one w would give y_0 away. */
    public BigInteger respond(BigInteger c) {
      if (!ended.complete(true)) {
        throw new RefusedException("The issuer's offer of a token has expired. Issue again");
      }
      return c.multiply(y0).add(w).mod(group.order());
    }

    @Override
    public void close() {
      ended.complete(true);
    }
  }

  private static void release(Closeable turn) {
    try {
      turn.close();
    } catch (IOException ignored) {
      // A lock that fails to close has lost its file or connection, and with that the turn.
    }
  }
}
