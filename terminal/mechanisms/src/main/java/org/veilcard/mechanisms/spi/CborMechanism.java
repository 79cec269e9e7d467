package org.veilcard.mechanisms.spi;

import org.veilcard.credentials.BadInputException;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsVerifier;
import org.veilcard.mechanisms.Mechanism;

/** A mechanism whose every serialised form comes from a {@link CborCodec}. */
public abstract class CborMechanism implements Mechanism {
  protected final CborCodec codec;

  protected CborMechanism(CborCodec codec) {
    this.codec = codec;
  }

  protected abstract HolderAndVerifier<?, ?> load(byte[] publicKey);

  @Override
  public final String name() {
    return codec.mechanism();
  }

  @Override
  public ClaimsHolder holder(byte[] publicKey) {
    return load(publicKey);
  }

  @Override
  public final ClaimsVerifier verifier(byte[] publicKey) {
    return load(publicKey);
  }

  @Override
  public final String toString() {
    return name();
  }

  /** Refuses to issue under a secret key that belongs to another public key. */
  protected static void requirePair(boolean match) {
    if (!match) {
      throw new BadInputException("The secret key does not belong to the public key");
    }
  }
}
