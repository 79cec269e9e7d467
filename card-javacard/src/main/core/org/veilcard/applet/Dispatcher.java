package org.veilcard.applet;

/** Checks a whole, authenticated command against the access table and hands it to its handler. */
final class Dispatcher extends Component {
  final ProofReply disclosure;
  final Management management;

  // Extensions are built from these too.
  final Schemes schemes;
  final Log log;
  final Issuance issuance;
  final ShowHandler showing;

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
    schemes = new Schemes(parts);
    profile.addSchemes(schemes, parts);
    keys = new Keys(parts);
    handshake = new Handshake(parts, keys, channel);
    log = new Log(parts);
    pins = new Pins(parts, log);
    introduction = new Introduction(parts, channel, pins);
    disclosure = new ProofReply(parts, schemes);
    showing = new ShowHandler(parts, schemes, disclosure, log);
    issuance = new Issuance(parts, schemes);
    gate = new Gate(parts, schemes, showing, disclosure, log, keys);
    management = new Management(parts, schemes, pins, keys, log, showing, disclosure);
    compound = profile.compoundProofs(this);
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
    }
    switch (command) {
      case Command.VERIFY:
        pins.verify(p2, length);
        break;
      case Command.CHANGE_PIN:
        pins.change(p2, length);
        break;
      case Command.UNBLOCK:
        pins.unblock(length);
        break;
      case Command.PERSONALISE:
        management.personalise(p2, length);
        refreshKeys();
        break;
      case Command.SET_KEY:
        keys.set(p2, length);
        break;
      case Command.SELF_TEST:
        management.selfTest(length);
        break;
      case Command.STATUS:
        management.status(p2, length);
        break;
      case Command.LIST:
        management.list(p2, length);
        break;
      case Command.REMOVE:
        management.remove(length);
        break;
      case Command.LOG:
        log.process(p2, length);
        break;
      case Command.OPEN_CHANNEL:
        gate.startChannel();
        handshake.open(p2, length);
        break;
      case Command.EXCHANGE:
        introduction.exchange(p2, length);
        break;
      case Command.PROVE:
        introduction.prove(p2, length);
        break;
      case Command.ISSUE_BEGIN:
        issuance.begin(length);
        break;
      case Command.ISSUE_KEY:
        issuance.takeKeyElement(p2, length);
        break;
      case Command.ISSUE_VALUES:
        issuance.takeValues(length, compound);
        break;
      case Command.ISSUE_STEP:
        issuance.step(p2, length);
        break;
      case Command.DOCUMENT:
        documents.process(command, p2, length);
        break;
      case Command.PREPARE:
        showing.prepare(p2, length);
        break;
      case Command.SHOW:
        if (p2 == 0) {
          showing.show(length);
        } else {
          tokenStatements.process(command, p2, length);
        }
        break;
      case Command.ENTER:
        gate.enter(p2, length);
        break;
      case Command.GREET:
        Status.requireLength(length, (short) 1);
        gate.startChannel();
        channel.greet(message, reply.extend(Channel.GREETING_LENGTH));
        break;
      case Command.ASK:
        gate.ask(p2, length);
        break;
      case Command.RECEIPT:
        gate.takeReceipt(channel, length);
        break;
      case Command.REFILL:
        gate.refill(length);
        break;
      case Command.ACKNOWLEDGE:
        gate.acknowledge(p2, length);
        break;
      default: // DESCRIBE
        Status.requireLength(length, (short) 1);
        management.describe(message, reply.extend(Management.DESCRIPTION_LENGTH));
        break;
    }
  }
}
