package org.veilcard.applet;

/**
 * A class that works in the shared buffers of {@link Ram}, and has them as its own fields. Each use
 * of such a field is three bytes shorter than one through {@code ram}, and one access quicker.
 */
@SuppressWarnings("NullAway.Init") // Ram sets message, which is the last buffer to be sized.
abstract class RamClient {
  final Ram ram;
  final byte[] a;
  final byte[] b;
  final byte[] c;
  final byte[] challenge;
  final byte[] kept;
  byte[] message;

  /** Links all clients, so that {@link Ram#claimMessage} reaches each. */
  final RamClient previousClient;

  RamClient(Ram ram) {
    this.ram = ram;
    a = ram.a;
    b = ram.b;
    c = ram.c;
    challenge = ram.challenge;
    kept = ram.kept;
    previousClient = ram.lastClient;
    ram.lastClient = this;
  }
}
