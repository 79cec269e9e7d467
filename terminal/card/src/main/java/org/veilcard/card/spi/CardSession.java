package org.veilcard.card.spi;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;

/**
 * One selection of the application, at the level of its commands. They travel in a channel when one
 * is open.
 */
public interface CardSession {
  /** Sends any command, and returns whatever status it gets. */
  WireReply exchange(WireCommand command) throws IOException;

  /** Sends a command that must succeed, and returns the data of its reply. */
  byte[] call(WireCommand command) throws IOException;

  /** As {@link #call}, for a reply that messages name as {@code subject}. */
  default FieldReader read(WireCommand command, String subject) throws IOException {
    return new FieldReader(call(command), subject);
  }

  /** As {@link #call}, for a command whose reply has no data. */
  default void run(WireCommand command) throws IOException {
    read(command, "reply").end();
  }

  /** Opens a channel with the first of these keys that the card proves to share. */
  void openAndProve(List<ChannelKey> keys) throws IOException;
}
