package org.veilcard.applet;

/** Checks a whole, authenticated command against the access table and hands it to its handler. */
final class Dispatcher extends Component {
  static final short DESCRIPTION_LENGTH = 7;

  private static final byte PROTOCOL_VERSION = 1;
  private static final byte PLATFORM_JAVA_CARD = 1;

  /**
   * Extended length, prepared showings, operator cards, the log, REFILL, card secrets and traces.
   */
  private static final byte FEATURES = 0x7F;

  final ProofReply disclosure;

  // Extensions are built from these too.
  final Issuance issuance;
  final ShowHandler showing;

  private final Management management;
  private final Channel channel;
  private final Keys keys;
  private final Handshake handshake;
  private final Pins pins;
  private final Introduction introduction;
  private final Gate gate;
  private final Extension compound;
  private final Extension tokenStatements;
  private final Extension documents;

  private boolean keysInitialised;

  Dispatcher(Parts parts, Channel channel, BaseApplet profile) {
    super(parts);
    this.channel = channel;
    profile.addSchemes(schemes, parts);
    keys = new Keys(parts);
    handshake = new Handshake(parts, keys, channel);
    pins = new Pins(parts);
    introduction = new Introduction(parts, channel, pins);
    disclosure = new ProofReply(parts);
    showing = new ShowHandler(parts, disclosure);
    issuance = new Issuance(parts);
    gate = new Gate(parts, showing, disclosure, keys);
    management = new Management(parts, pins, keys, showing, disclosure);
    compound = profile.compoundProofs(this);
    issuance.compound = compound;
    tokenStatements = profile.tokenStatements(this);
    documents = profile.documents(this);
  }

  /** Initialises the key objects that a tap relies on, once the card has its routes and keys. */
  void refreshKeys() {
    if (!keysInitialised && !session.hasAny(Session.BLANK)) {
      schemes.refreshKeys();
      keys.refresh();
      keysInitialised = true;
    }
  }

  /** What any reader may learn: the same for every card of a build, chip and kind. */
  void describe(byte[] target, short offset) {
    byte[] status = this.status;
    target[offset++] = PROTOCOL_VERSION;
    target[offset++] = PLATFORM_JAVA_CARD;
    target[offset++] = status[Persistent.STATE];
    target[offset++] = status[Persistent.SCHEMES];
    target[offset++] = FEATURES;
    target[offset++] = status[Persistent.ROUTES];
    target[offset] = (byte) (compound.proofs() | tokenStatements.proofs());
  }

  /** Ends whatever takes several commands. */
  void cancel() {
    compound.end();
    issuance.abandon();
  }

  void dispatch(short command, short parameters, short length) {
    Command.check(command, parameters, length, session);
    short p2 = parameters;
    if (command >= Command.COMMIT && command <= Command.WITNESS) {
      compound.process(command, p2, length);
      return;
    }
    compound.end();
    if (command != Command.ISSUE_KEY
        && command != Command.ISSUE_VALUES
        && command != Command.ISSUE_STEP) {
      issuance.abandon();
    }
    if (command >= Command.ISSUE_BEGIN && command <= Command.SHOW) {
      gate.dropSpare();
      if (session.hasAny(Session.GATE)) {
        gate.noteShow();
      }
    }
    // Each case returns, which takes less code than a break.
    switch (command) {
      case Command.VERIFY:
        pins.verify(p2, length);
        return;
      case Command.CHANGE_PIN:
        pins.change(p2, length);
        return;
      case Command.UNBLOCK:
        pins.unblock(length);
        return;
      case Command.PERSONALISE:
        management.personalise(p2, length);
        refreshKeys();
        return;
      case Command.SET_KEY:
        keys.set(p2, length);
        return;
      case Command.SELF_TEST:
        management.selfTest(length);
        return;
      case Command.STATUS:
        management.status(p2, length);
        return;
      case Command.LIST:
        management.list(p2, length);
        return;
      case Command.REMOVE:
        management.remove(length);
        return;
      case Command.LOG:
        log.process(p2, length);
        return;
      case Command.OPEN_CHANNEL:
        gate.startChannel();
        handshake.open(p2, length);
        return;
      case Command.EXCHANGE:
        introduction.exchange(p2, length);
        return;
      case Command.PROVE:
        introduction.prove(p2, length);
        return;
      case Command.ISSUE_BEGIN:
        issuance.begin(length);
        return;
      case Command.ISSUE_KEY:
        issuance.takeKeyElement(p2, length);
        return;
      case Command.ISSUE_VALUES:
        issuance.takeValues(length);
        return;
      case Command.ISSUE_STEP:
        issuance.step(p2, length);
        return;
      case Command.DOCUMENT:
        documents.process(command, p2, length);
        return;
      case Command.PREPARE:
        showing.prepare(p2, length);
        return;
      case Command.SHOW:
        if (p2 == 0) {
          showing.show(length);
        } else {
          tokenStatements.process(command, p2, length);
        }
        return;
      case Command.ENTER:
        gate.enter(p2, length);
        return;
      case Command.GREET:
        Status.requireLength(length, (short) 1);
        gate.startChannel();
        channel.greet(message, reply.extend(Channel.GREETING_LENGTH));
        return;
      case Command.ASK:
        gate.ask(p2, length);
        return;
      case Command.RECEIPT:
        gate.takeReceipt(channel, length);
        return;
      case Command.REFILL:
        gate.refill(length);
        return;
      case Command.ACKNOWLEDGE:
        gate.acknowledge(p2, length);
        return;
      default: // DESCRIBE
        Status.requireLength(length, (short) 1);
        describe(message, reply.extend(DESCRIPTION_LENGTH));
        return;
    }
  }
}
