package org.veilcard.card;

import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.veilcard.card.channel.Aes;

/** The cards whose loss codes have been reported. Checking a tap costs one AES block for each. */
public final class LostCards {
  private final List<UnaryOperator<byte[]>> tagMakers;

  /** Expands each code's key now, so that no tap has to. */
  public LostCards(Collection<LossCode> reported) {
    tagMakers = reported.stream().map(code -> Aes.cmacUnder(code.key())).toList();
  }

  /** Whether the reply came from one of these cards. */
  public synchronized boolean include(EntryReply reply) {
    return tagMakers.stream()
        .anyMatch(maker -> MessageDigest.isEqual(reply.tag(), maker.apply(reply.salt())));
  }
}
