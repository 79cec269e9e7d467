package org.veilcard.mechanisms.spi;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.veilcard.mechanisms.IssuanceSession;
import org.veilcard.mechanisms.spi.CborCodec.Item;

/** An issuer's session as a list of rounds. Each is answered once, and a refusal ends them all. */
public final class IssuanceRounds implements IssuanceSession {
  private static final int NONCE_BYTES = 32;

  private final CborCodec codec;
  private final Deque<Function<byte[], Object>> rounds = new ArrayDeque<>();

  public IssuanceRounds(CborCodec codec) {
    this.codec = codec;
  }

  /** Adds a round that answers {@link IssuerLine#opening}. */
  public IssuanceRounds opening(Supplier<Object> reply) {
    return then(byte[].class, greeting -> reply.get());
  }

  public <T> IssuanceRounds then(Class<T> expected, Function<T, Object> reply) {
    rounds.add(message -> reply.apply(codec.read(Item.MESSAGE, message, expected)));
    return this;
  }

  /** Adds two rounds: the issuer gives a nonce, and then answers a message that is bound to it. */
  public <T> IssuanceRounds afterNonce(Class<T> expected, BiFunction<byte[], T, Object> reply) {
    byte[] nonce = FreshBytes.of(NONCE_BYTES);
    return opening(() -> nonce).then(expected, message -> reply.apply(nonce, message));
  }

  @Override
  public synchronized byte[] answer(byte[] message) {
    Untrusted.require(!rounds.isEmpty(), "This issuance is over");
    Function<byte[], Object> round = rounds.remove();
    try {
      return codec.write(Item.MESSAGE, Untrusted.refusingBadInput(() -> round.apply(message)));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    rounds.clear();
  }
}
