package org.veilcard.applet;

import javacard.security.MessageDigest;

/**
 * A class that works on the card's {@link Parts}, with the most used ones at hand. Sharing these
 * fields keeps the CAP file small: only 256 fields can have the short form of an access.
 */
abstract class Component extends RamClient {
  final Parts parts;
  final Persistent persistent;

  /** {@link Persistent#status}. */
  final byte[] status;

  final Session session;
  final Wallet wallet;
  final Credential credential;
  final Pool pool;
  final Reply reply;
  final MessageDigest sha256;
  final Log log;
  final Schemes schemes;

  Component(Parts parts) {
    super(parts.ram);
    this.parts = parts;
    persistent = parts.persistent;
    status = persistent.status;
    session = parts.session;
    wallet = parts.wallet;
    credential = parts.credential;
    pool = parts.pool;
    reply = parts.reply;
    sha256 = parts.sha256;
    log = parts.log;
    schemes = parts.schemes;
  }

  @SuppressWarnings("deprecation") // Java Card 3.0.4 does not have the newer name, nextBytes.
  final void drawRandom(byte[] target, short offset, short length) {
    parts.random.generateData(target, offset, length);
  }
}
