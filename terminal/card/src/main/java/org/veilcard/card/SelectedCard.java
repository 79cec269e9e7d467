package org.veilcard.card;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.card.channel.KeyExchange;
import org.veilcard.card.channel.SecureChannel;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.Redaction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;

/** One selection of the application: sends commands, in a channel when one is open. */
final class SelectedCard implements CardSession {
  private final List<Exchange> exchanges = new ArrayList<>();
  private final ApduLink link;
  private final Deque<ChannelKey> untriedKeys = new ArrayDeque<>();
  private CardInfo info;
  private boolean opened;
  private @Nullable SecureChannel channel;

  /** The channel's key, until a reply has proved that the card shares it. */
  private @Nullable ChannelKey unprovenKey;

  /** Set in a desk's channel, until the card has proved a secret of its own. */
  private @Nullable DeskIntroduction introduction;

  /** Whether channels are a gate's quick ones. */
  private final boolean atGate;

  /** The card's nonce for a quick channel, if SELECT has brought one that is still unused. */
  private byte @Nullable [] greeting;

  /** Selects the application, which ends any earlier session with the card. */
  SelectedCard(Transport transport) throws IOException {
    this(transport, false);
  }

  private SelectedCard(Transport transport, boolean atGate) throws IOException {
    this.atGate = atGate;
    link =
        new ApduLink(
            apdu -> {
              Exchange exchange = transport.transmit(apdu);
              exchanges.add(
                  new Exchange(Redaction.masked(apdu), exchange.response(), exchange.timing()));
              return exchange.response();
            });
    WireReply reply = atGate ? link.exchange(Commands.SELECT_AT_GATE) : link.select();
    if (atGate && !reply.ok()) {
      // A platform that answers SELECT itself may not know this form of it.
      reply = link.select();
    }
    if (!reply.ok()) {
      throw Refusals.noApplication(reply.status());
    }
    greeting = Replies.greetingIn(reply.data());
    byte[] description = Replies.descriptionIn(reply.data());
    info = description == null ? describe(link) : Replies.info(description);
    if (info.features().contains(CardInfo.Feature.EXTENDED_LENGTH)
        && transport.carriesExtendedLength()) {
      link.useExtendedLength();
    }
  }

  /** Selects the application for a tap. */
  static SelectedCard atGate(Transport transport) throws IOException {
    return new SelectedCard(transport, true);
  }

  /** What the card says about itself. */
  CardInfo info() {
    return info;
  }

  /** Asks again, after a command that changes the answer. No channel may be open. */
  void refreshInfo() throws IOException {
    info = describe(link);
  }

  /** Sends the commands that end a card's blank state, but no PIN or key to any other card. */
  void personalise(List<WireCommand> commands) throws IOException {
    if (info.state() != CardInfo.State.BLANK) {
      throw Refusals.notBlank();
    }
    try {
      for (WireCommand command : commands) {
        run(command);
      }
    } finally {
      channel = null;
    }
    refreshInfo();
  }

  /** Opens the channel in which a blank card takes an operator's keys. */
  void openToBlankCard() throws IOException {
    if (info.state() != CardInfo.State.BLANK) {
      throw Refusals.notBlank();
    }
    if (!info.features().contains(CardInfo.Feature.OPERATOR_CARDS)) {
      throw Refusals.unsupported(
          "This build of the card's application has no operator cards.", "Flash one that has.");
    }
    DeskIntroduction.requireCardSecrets(info);
    KeyExchange agreement = KeyExchange.withBlankCard();
    WireReply reply = exchange(agreement.command());
    if (reply.status() == StatusWord.CHIP_FAILED) {
      // This chip needs a fallback route, which only the self-test can choose.
      call(Instruction.SELF_TEST.with(0));
      reply = exchange(agreement.command());
    }
    channel = agreement.establish(Refusals.check(agreement.command(), reply));
  }

  /** Opens a desk's channel, and returns what must come next. */
  DeskIntroduction openAsDesk(List<ChannelKey> keys) throws IOException {
    openAndProve(keys);
    introduction = new DeskIntroduction(this);
    return introduction;
  }

  void trustIfOutdated() {
    if (!info.features().contains(CardInfo.Feature.CARD_SECRETS)) {
      introduction = null;
    }
  }

  SecureChannel channel() {
    if (channel == null) {
      throw Refusals.noChannel();
    }
    return channel;
  }

  /**
   * Proves that the desk has the next channel's keys, which come from the secret that P2 names. A
   * card that agrees replies under those keys, and so proves the secret too.
   */
  void switchChannel(int p2, SecureChannel next) throws IOException {
    WireCommand command = Instruction.PROVE.with(p2, next.proofOfKeys());
    SecureChannel current = channel();
    channel = null;
    WireReply outer = link.exchange(current.wrap(command));
    byte[] segment = Refusals.check(command, outer);
    if (SecureChannel.reportsSuccess(segment)) {
      next.unwrap(segment);
      channel = next;
      introduction = null;
    } else {
      WireReply refusal = current.unwrap(segment);
      channel = current;
      Refusals.check(command, refusal);
      throw new CardFaultException("The card did not prove its secret");
    }
  }

  /**
   * Opens a channel with the first key. Only a protected command shows whether the card has that
   * key; if it has not, it ran nothing, and {@link #call} repeats the command under the next one.
   */
  void open(List<ChannelKey> keys) throws IOException {
    if (info.state() != CardInfo.State.OPERATOR) {
      throw Refusals.noOperator(info.state());
    }
    if (opened) {
      // The card may still have the last channel open, and would refuse a command in the clear.
      channel = null;
      Refusals.check(Commands.SELECT, link.select());
    }
    opened = true;
    introduction = null;
    untriedKeys.clear();
    untriedKeys.addAll(keys);
    openWithNextKey();
  }

  @Override
  public void openAndProve(List<ChannelKey> keys) throws IOException {
    open(keys);
    info = Replies.info(call(Instruction.DESCRIBE.with(0)));
  }

  @Override
  public byte[] call(WireCommand command) throws IOException {
    if (info.state() == CardInfo.State.OPERATOR && channel == null) {
      // Refusing here keeps PINs and attributes off the air.
      throw Refusals.noChannel();
    }
    if (info.state() == CardInfo.State.BLANK && !Refusals.blankCardTakes(command)) {
      throw Refusals.blank();
    }
    if (introduction != null && !introduction.precede(command)) {
      return new byte[0];
    }
    WireReply reply = exchange(command);
    while (reply.status() == StatusWord.CHANNEL_FAILED && unprovenKey != null) {
      if (untriedKeys.isEmpty()) {
        throw Refusals.wrongKey(unprovenKey.isHolder());
      }
      openWithNextKey();
      reply = exchange(command);
    }
    return Refusals.check(command, reply);
  }

  @Override
  public WireReply exchange(WireCommand command) throws IOException {
    SecureChannel open = channel;
    if (open == null) {
      return link.exchange(command);
    }
    // Until the reply proves good, the counters of the two sides may differ.
    channel = null;
    WireReply outer = link.exchange(open.wrap(command));
    if (!outer.ok()) {
      if (outer.status() != StatusWord.CHANNEL_FAILED) {
        throw new CardFaultException(
            "The card closed the channel with the status " + StatusWord.hex(outer.status()));
      }
      return new WireReply(new byte[0], outer.status());
    }
    WireReply reply = open.unwrap(outer.data());
    channel = open;
    unprovenKey = null;
    return reply;
  }

  /** Sends a command that must succeed outside a channel, and so ends any that is open. */
  byte[] callInTheClear(WireCommand command) throws IOException {
    channel = null;
    return Refusals.check(command, link.exchange(command));
  }

  /** The exchanges since the last call. */
  Transcript takeTranscript() {
    Transcript transcript = new Transcript(exchanges);
    exchanges.clear();
    return transcript;
  }

  /** Drops the exchanges that a refused operation left behind. */
  void forgetTranscript() {
    exchanges.clear();
  }

  private void openWithNextKey() throws IOException {
    ChannelKey key = untriedKeys.remove();
    if (atGate) {
      channel = key.establishQuickly(takeGreeting());
    } else {
      byte[] nonce = Aes.randomBlock();
      WireCommand command = Instruction.OPEN_CHANNEL.with(key.p2(), nonce);
      channel = key.establish(nonce, callInTheClear(command));
    }
    unprovenKey = key;
  }

  private byte[] takeGreeting() throws IOException {
    byte[] nonce = greeting;
    greeting = null;
    if (nonce != null) {
      return nonce;
    }
    WireCommand greet = Instruction.GREET.with(0);
    WireReply reply = link.exchange(greet);
    if (reply.status() == StatusWord.UNKNOWN_INSTRUCTION) {
      throw new CardRefusedException(
          CardRefusedException.Reason.OUTDATED_CARD,
          reply.status(),
          "The card's application is too old for gates: it would let them link its taps.",
          "Reflash the card, and have a desk deliver its tickets again.");
    }
    return Refusals.check(greet, reply);
  }

  private static CardInfo describe(ApduLink link) throws IOException {
    WireCommand command = Instruction.DESCRIBE.with(0);
    return Replies.info(Refusals.check(command, link.exchange(command)));
  }
}
