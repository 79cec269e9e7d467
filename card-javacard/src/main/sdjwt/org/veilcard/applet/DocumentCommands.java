package org.veilcard.applet;

/** DOCUMENT: makes a holder's key, proves that the card has it, and reads a stored SD-JWT. */
final class DocumentCommands extends Extension {
  private static final short NEW_KEY = 0;
  private static final short PROVE_KEY = 1;

  private final Dispatcher dispatcher;
  private final SdJwt scheme;

  DocumentCommands(Dispatcher dispatcher) {
    super(dispatcher.parts);
    this.dispatcher = dispatcher;
    scheme = (SdJwt) dispatcher.schemes.byCode(Schemes.SD_JWT);
  }

  @Override
  void process(short command, short p2, short length) {
    Status.require(dispatcher.schemes.supports(Schemes.SD_JWT), Status.UNSUPPORTED);
    if (p2 == NEW_KEY) {
      Status.requireLength(length, (short) 1);
      scheme.keys.create();
      scheme.keyIsNew[0] = 1;
    } else if (p2 == PROVE_KEY) {
      proveKey(length);
    } else {
      read(length);
    }
  }

  /** Signs any hash, but only once, and only with a key that no stored credential names yet. */
  private void proveKey(short length) {
    Status.requireLength(length, Ram.HASH_LENGTH);
    Status.require(scheme.keyIsNew[0] != 0, Status.WRONG_STATE);
    scheme.keyIsNew[0] = 0;
    reply.add(c, (short) 0, scheme.keys.sign(message, Ram.COMMAND));
  }

  /** Replies with the SD-JWT that would be shown next, and spends nothing. */
  private void read(short length) {
    Status.requireLength(length, Wallet.TYPE_ID_LENGTH);
    Status.require(
        dispatcher.showing.select(Ram.COMMAND) && dispatcher.schemes.selected() == scheme,
        Status.NO_CREDENTIAL);
    short token = wallet.head(dispatcher.showing.tokenSource());
    credential.disclose((short) 0);
    scheme.beginReading(token);
    dispatcher.disclosure.startProof(token, false);
  }
}
