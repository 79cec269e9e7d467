package org.veilcard.applet;

/** A group, with what the Device and its pseudonyms need in it. */
abstract class DeviceGroup extends Component {
  final Group group;

  /** g_d. It is built in, since an issuer who chose a scope's base would get that pseudonym. */
  final byte[] generator;

  /** Where the card keeps its {@link DeviceKey} for this group. */
  final byte[] storedKey;

  /** The bytes of the hint that follows a scope. */
  final short hintLength;

  DeviceGroup(Group group, byte[] generator, byte[] storedKey, short hintLength) {
    super(group.parts);
    this.group = group;
    this.generator = generator;
    this.storedKey = storedKey;
    this.hintLength = hintLength;
  }

  /**
   * Puts the base g_s into a, or refuses the hint. May use the parking.
   *
   * @param scope where lv(scope) ‖ hint lie in the message buffer
   */
  abstract void deriveBase(short scope);
}
