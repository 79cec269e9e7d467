package org.veilcard.card.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.CardInfo;
import org.veilcard.card.Transcript;
import org.veilcard.card.Transport;
import org.veilcard.card.internal.channel.Aes;
import org.veilcard.card.internal.channel.Channel;
import org.veilcard.card.internal.channel.ChannelKey;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.card.internal.wire.Link;
import org.veilcard.card.internal.wire.Reply;
import org.veilcard.card.internal.wire.Status;

/** One selection of the application: sends commands, in a channel when one is open. */
public final class Session {
  /** Selects the application. */
  public static final Command SELECT =
      new Command(0x00, 0xA4, 0x04, 0x00, HexFormat.of().parseHex("F05645494C4341524401"));

  private static @Nullable Function<Card, Session> ofCard;

  private final Link link;
  private final Deque<ChannelKey> untriedKeys = new ArrayDeque<>();
  private CardInfo info;
  private boolean opened;
  private @Nullable Channel channel;

  /** The channel's key, until a reply has proved that the card shares it. */
  private @Nullable ChannelKey unprovenKey;

  private Session(Link link, CardInfo info) {
    this.link = link;
    this.info = info;
    link.negotiate(info.features().contains(CardInfo.Feature.EXTENDED_LENGTH));
  }

  /** Selects the application, which ends any earlier session with the card. */
  public static Session select(Transport transport) throws IOException {
    Link link = new Link(transport);
    Reply reply = link.exchange(SELECT);
    if (!reply.ok()) {
      throw Refusals.noApplication(reply.status());
    }
    byte[] description = Replies.descriptionIn(reply.data());
    return new Session(link, description == null ? describe(link) : Replies.info(description));
  }

  /** The session behind a card, for the modules of this project. */
  public static Session of(Card card) {
    return Objects.requireNonNull(ofCard).apply(card);
  }

  /** Called by {@link Card} as it is loaded, which keeps sessions out of its public methods. */
  public static void share(Function<Card, Session> accessor) {
    ofCard = accessor;
  }

  /** What the card says about itself. */
  public CardInfo info() {
    return info;
  }

  /** Asks again, after a command that changes the answer. No channel may be open. */
  void refreshInfo() throws IOException {
    info = describe(link);
  }

  /** Sends the commands that end a card's blank state, but no PIN or key to any other card. */
  public void personalise(List<Command> commands) throws IOException {
    if (info.state() != CardInfo.State.BLANK) {
      throw Refusals.notBlank();
    }
    for (Command command : commands) {
      run(command);
    }
    refreshInfo();
  }

  /**
   * Opens a channel with the first key. Only a protected command shows whether the card has that
   * key; if it has not, it ran nothing, and {@link #call} repeats the command under the next one.
   */
  public void open(List<ChannelKey> keys) throws IOException {
    if (info.state() != CardInfo.State.OPERATOR) {
      throw Refusals.noOperator(info.state());
    }
    if (opened) {
      // The card may still have the last channel open, and would refuse a command in the clear.
      channel = null;
      Refusals.check(SELECT, link.exchange(SELECT));
    }
    opened = true;
    untriedKeys.clear();
    untriedKeys.addAll(keys);
    openWithNextKey();
  }

  /** As {@link #open}, and tries the keys at once with a command that changes nothing. */
  public void openAndProve(List<ChannelKey> keys) throws IOException {
    open(keys);
    info = Replies.info(call(Instruction.DESCRIBE.with(0)));
  }

  /** Sends a command that must succeed, and returns the data of its reply. */
  public byte[] call(Command command) throws IOException {
    if (info.state() == CardInfo.State.OPERATOR && channel == null) {
      // Refusing here keeps PINs and attributes off the air.
      throw Refusals.noChannel();
    }
    if (info.state() == CardInfo.State.BLANK && !Refusals.blankCardTakes(command)) {
      throw Refusals.blank();
    }
    Reply reply = exchange(command);
    while (reply.status() == Status.CHANNEL_FAILED && unprovenKey != null) {
      if (untriedKeys.isEmpty()) {
        throw Refusals.wrongKey(unprovenKey.isHolder());
      }
      openWithNextKey();
      reply = exchange(command);
    }
    return Refusals.check(command, reply);
  }

  /** As {@link #call}, for a reply that messages name as {@code subject}. */
  public FieldReader read(Command command, String subject) throws IOException {
    return new FieldReader(call(command), subject);
  }

  /** As {@link #call}, for a command whose reply has no data. */
  public void run(Command command) throws IOException {
    read(command, "reply").end();
  }

  /** Sends any command, protected if a channel is open, and returns whatever status it gets. */
  public Reply exchange(Command command) throws IOException {
    Channel open = channel;
    if (open == null) {
      return link.exchange(command);
    }
    // Until the reply proves good, the counters of the two sides may differ.
    channel = null;
    Reply outer = link.exchange(open.wrap(command));
    if (!outer.ok()) {
      if (outer.status() != Status.CHANNEL_FAILED) {
        throw new CardFaultException(
            "The card closed the channel with the status " + Status.hex(outer.status()));
      }
      return new Reply(new byte[0], outer.status());
    }
    Reply reply = open.unwrap(outer.data());
    channel = open;
    unprovenKey = null;
    return reply;
  }

  /** The exchanges since the last call. */
  public Transcript takeTranscript() {
    return link.takeTranscript();
  }

  /** Drops the exchanges that a refused operation left behind. */
  public void forgetTranscript() {
    link.takeTranscript();
  }

  private void openWithNextKey() throws IOException {
    ChannelKey key = untriedKeys.remove();
    byte[] nonce = Aes.randomBlock();
    Command command = Instruction.OPEN_CHANNEL.with(key.p2(), nonce);
    channel = key.establish(nonce, Refusals.check(command, link.exchange(command)));
    unprovenKey = key;
  }

  private static CardInfo describe(Link link) throws IOException {
    Command command = Instruction.DESCRIBE.with(0);
    return Replies.info(Refusals.check(command, link.exchange(command)));
  }
}
