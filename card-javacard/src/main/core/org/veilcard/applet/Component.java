package org.veilcard.applet;

/**
 * A class that works on the card's {@link Parts}, with the most used ones at hand. Sharing these
 * fields keeps the CAP file small: only 256 fields can have the short form of an access.
 */
abstract class Component {
  final Parts parts;
  final Ram ram;
  final Credential credential;
  final Pool pool;
  final Reply reply;

  Component(Parts parts) {
    this.parts = parts;
    ram = parts.ram;
    credential = parts.credential;
    pool = parts.pool;
    reply = parts.reply;
  }
}
