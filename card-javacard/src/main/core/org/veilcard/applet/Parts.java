package org.veilcard.applet;

import javacard.security.MessageDigest;
import javacard.security.RandomData;

/** What the command handlers and the schemes share: memory, storage and the chip's engines. */
final class Parts {
  final Ram ram = new Ram();
  final Persistent persistent;
  final Session session;
  final Reply reply;

  final Pool pool;
  final Credential credential;
  final Wallet wallet;
  final Allocator allocator;

  @SuppressWarnings("deprecation") // The only name that Java Card 3.0.4 has for a secure generator.
  final RandomData random = RandomData.getInstance(RandomData.ALG_SECURE_RANDOM);

  final MessageDigest sha256 = MessageDigest.getInstance(MessageDigest.ALG_SHA_256, false);

  final GateKey gateKey0;
  final GateKey gateKey1;

  final Modulus modulus2048;
  final Modulus modulus1024;
  final CubeRing ring;
  final Traces traces;
  final Log log;
  final Schemes schemes;

  Parts(short pageCount) {
    persistent = new Persistent(pageCount);
    session = new Session(persistent);
    reply = new Reply(ram);

    pool = new Pool(persistent);
    credential = new Credential(persistent);
    wallet = new Wallet(persistent, pool, credential);
    allocator = new Allocator(ram, persistent, credential);

    gateKey0 = new GateKey(persistent.gateKey0, ram.challenge);
    gateKey1 = new GateKey(persistent.gateKey1, ram.challenge);
    modulus2048 = new Modulus((short) 256, persistent);
    modulus1024 = new Modulus((short) 128, persistent);
    ring = new CubeRing(ram);
    // These three are components too, and so do without each other.
    traces = new Traces(this);
    log = new Log(this);
    schemes = new Schemes(this);
  }

  /**
   * Comes after every component is built, when it is known how much RAM the chip has left. That
   * goes to a transient key for the 2048-bit powers, and then to the message buffer.
   */
  void claimTheRest() {
    modulus1024.claimKeys((short) 0);
    modulus2048.claimKeys(ram.spare());
    ram.claimMessage();
  }
}
