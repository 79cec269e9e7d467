package org.veilcard.credentials;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Set;
import org.veilcard.credentials.spi.Octets;

/**
 * The seam behind which a scheme lives, with {@link VerifyingKey}, {@link SigningKey} and {@link
 * Signer}. An implementation has a public constructor that takes its {@link Scheme}, and is named
 * there. Methods throw {@link BadInputException} for what is malformed or cannot be done, and
 * {@link RefusedException} for what is false.
 */
public interface SchemeProvider {
  /** Returns what the scheme can do. Types and requests that need anything else never reach it. */
  Set<Capability> capabilities();

  /** Tells whether keys of this size are within reach of an attacker. */
  default boolean isWeak() {
    return false;
  }

  /** Returns how many attributes a credential can have. */
  default int mostAttributes() {
    return 10;
  }

  /** Refuses a request that needs only the scheme's capabilities, but still cannot be proved. */
  default void checkRequest(Clauses asked) {}

  SigningKey generate(CredentialType type, Progress progress);

  /** Returns the published demo key, which is the same in every run. */
  SigningKey demo(CredentialType type);

  /** Reads what {@link VerifyingKey#files} wrote. */
  VerifyingKey readPublicKey(CredentialType type, IssuerFiles files);

  /** Reads a key pair that another program has made. */
  default SigningKey importKeys(CredentialType type, Path publicKey, Path privateKey) {
    throw new BadInputException("This scheme has no keys of other programs to import");
  }

  /** As {@link #importKeys}, for the public half alone. */
  default VerifyingKey importPublicKey(CredentialType type, Path publicKey) {
    throw new BadInputException("This scheme has no keys of other programs to import");
  }

  /** Returns the bytes that come before the UTF-8 in a text attribute's value. */
  default byte[] textPrefix() {
    return new byte[0];
  }

  /** Returns the number that stands for an attribute's value in a condition. */
  default BigInteger number(byte[] value) {
    return Octets.number(value);
  }

  /**
   * Returns what a proof shows, if it is valid for these clauses, whose context the caller has
   * compared with the proof's. Revocations since the proof was made do not matter here.
   */
  Findings verify(Clauses asked, Proof proof);

  /** Refuses a verified proof that did not use its issuers' latest revocations. */
  default void requireUnrevoked(Clauses asked, Proof proof) {}
}
