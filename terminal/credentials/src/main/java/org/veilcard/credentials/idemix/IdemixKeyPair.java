package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Progress;

/** An issuer's numbers for any count of attributes, apart from a credential type and its files. */
public final class IdemixKeyPair {
  /** A new pair, with the proof that its public key cannot trace holders. */
  public record Generated(IdemixKeyPair pair, KeyProof proof) {}

  private final PublicKey key;
  final Factors factors;

  /** Throws {@link BadInputException} unless p and q are the factors of the key's modulus. */
  public IdemixKeyPair(PublicKey key, BigInteger p, BigInteger q) {
    if (p.min(q).compareTo(ONE) <= 0 || !p.multiply(q).equals(key.n()) || !p.gcd(q).equals(ONE)) {
      throw new BadInputException("The secret key does not belong to the public key");
    }
    this.key = key;
    this.factors = new Factors(p, q);
  }

  /** Generates a pair with this many bases R_i. Nearly all of the time goes to the safe primes. */
  public static Generated generate(IdemixParameters parameters, int bases, Progress progress) {
    Factors factors = SafePrimes.find(parameters.modulusBits() / 2, progress);
    progress.report("Proving the key", 0.9);
    return generateOver(parameters, bases, factors.p, factors.q);
  }

  /** As {@link #generate}, with safe primes that the caller has. */
  public static Generated generateOver(
      IdemixParameters parameters, int bases, BigInteger p, BigInteger q) {
    SecureRandom random = new SecureRandom();
    Factors factors = new Factors(p, q);
    BigInteger s = generatorOfSquares(factors, random);
    List<BigInteger> logs =
        Stream.generate(() -> factors.randomExponent(random)).limit(1L + bases).toList();
    List<BigInteger> powers = logs.stream().map(log -> factors.power(s, log, random)).toList();
    PublicKey key =
        new PublicKey(parameters, factors.n, powers.get(0), s, powers.subList(1, powers.size()));
    return new Generated(new IdemixKeyPair(key, p, q), KeyProof.prove(key, factors, logs, random));
  }

  public PublicKey publicKey() {
    return key;
  }

  /** Returns p and q, which are the secret key. */
  public List<BigInteger> primes() {
    return List.of(factors.p, factors.q);
  }

  /** Starts to issue a credential with the attributes m_1 and up. */
  public CredentialSigner begin(List<BigInteger> attributes, byte[] context) {
    return new CredentialSigner(key, factors, attributes, context.clone());
  }

  private static BigInteger generatorOfSquares(Factors factors, SecureRandom random) {
    while (true) {
      BigInteger s = BigIntegers.createRandomInRange(TWO, factors.n, random).modPow(TWO, factors.n);
      if (Factors.generatesSquares(s, factors.p) && Factors.generatesSquares(s, factors.q)) {
        return s;
      }
    }
  }
}
