package org.veilcard.credentials.internal.uprove;

import java.io.IOException;
import java.math.BigInteger;
import java.util.function.Supplier;

/** The issuer's side of the tokens for one set of values (U-Prove 1.1, section 2.5). */
public final class TokenSigner {
  private final Group group;
  private final BigInteger y0;
  private final Element gamma;
  private final Turnstile turnstile;
  private final Supplier<BigInteger> masks;

  /** a = g^w and b = gamma^w. */
  public record Offer(Element a, Element b) {}

  /** The other side, which answers an offer with its blinded challenge c. */
  @FunctionalInterface
  public interface Prover<E extends Exception> {
    BigInteger blind(Offer offer) throws IOException, E;
  }

  TokenSigner(
      Group group, BigInteger y0, Element gamma, Turnstile turnstile, Supplier<BigInteger> masks) {
    this.group = group;
    this.y0 = y0;
    this.gamma = gamma;
    this.turnstile = turnstile;
    this.masks = masks;
  }

  /** z = gamma^y_0, which all of these tokens share. */
  public Element z() {
    return gamma.powSecret(y0);
  }

  /**
   * Issues one token, after any other that is under way with this key, and returns r = c y_0 + w.
   * Two responses for one w would give y_0 away, so w exists only inside this call.
   */
  public <E extends Exception> BigInteger sign(Prover<E> prover) throws IOException, E {
    BigInteger w = masks.get();
    Offer offer = new Offer(group.generator().powSecret(w), gamma.powSecret(w));
    BigInteger c = turnstile.alone(() -> prover.blind(offer));
    return c.multiply(y0).add(w).mod(group.order());
  }
}
