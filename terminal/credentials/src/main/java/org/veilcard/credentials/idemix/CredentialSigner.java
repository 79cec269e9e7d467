package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;

/** The issuer's side of one issuance. It signs at most once. */
public final class CredentialSigner {
  private static final int NONCE_LENGTH = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final PublicKey key;
  private final Factors factors;
  private final List<BigInteger> attributes;
  private final byte[] context;
  private final byte[] nonce = new byte[NONCE_LENGTH];
  private final AtomicBoolean used = new AtomicBoolean();

  CredentialSigner(PublicKey key, Factors factors, List<BigInteger> attributes, byte[] context) {
    this.key = key;
    this.factors = factors;
    this.attributes = attributes;
    this.context = context;
    RANDOM.nextBytes(nonce);
  }

  /** Returns the context, of 32 bytes. */
  public byte[] context() {
    return context.clone();
  }

  /** Returns n1, of 16 bytes. */
  public byte[] nonce() {
    return nonce.clone();
  }

  /** Checks the holder's commitment and signs it, or throws {@link RefusedException}. */
  public IssuerSignature sign(Commitment commitment) {
    return sign(
        commitment, () -> key.verify(commitment, Octets.number(context), Octets.number(nonce)));
  }

  /** Signs a commitment once {@code check} has returned, which must verify the proof about it. */
  public IssuerSignature sign(Commitment commitment, Runnable check) {
    if (used.getAndSet(true)) {
      throw new RefusedException("This issuance has already been answered");
    }
    check.run();
    IdemixParameters parameters = key.parameters();
    BigInteger e = randomPrime(parameters);
    BigInteger v = new BigInteger(parameters.vBits(), RANDOM).setBit(parameters.vBits() - 1);
    BigInteger q = key.quotient(commitment.u(), v, attributes);
    BigInteger d = invert(e);
    BigInteger a = factors.power(q, d, RANDOM);
    // A root that is wrong modulo just one of the primes would give the other away.
    if (!a.modPow(e, key.n()).equals(q)) {
      throw new RefusedException(
          "The signature failed its own check. The private key may be damaged");
    }

    BigInteger r = factors.randomExponent(RANDOM);
    BigInteger c =
        parameters.challenge(
            Octets.number(context), q, a, commitment.n2(), factors.power(q, r, RANDOM));
    return new IssuerSignature(a, e, v, c, r.subtract(c.multiply(d)).mod(factors.order));
  }

  /** Returns the odd d with de = 1 modulo p'q', which takes roots of non-squares too. */
  private BigInteger invert(BigInteger e) {
    return BigIntegers.modOddInverse(factors.order, e)
        .multiply(factors.order.add(ONE))
        .add(factors.order)
        .mod(factors.order.shiftLeft(1));
  }

  private static BigInteger randomPrime(IdemixParameters parameters) {
    while (true) {
      BigInteger offset = new BigInteger(IdemixParameters.E_INTERVAL_BITS - 1, RANDOM).setBit(0);
      BigInteger e = parameters.eFloor().add(offset);
      if (SafePrimes.passesSieve(e, false) && parameters.isValidExponent(e)) {
        return e;
      }
    }
  }
}
