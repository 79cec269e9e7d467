package org.veilcard.applet;

import javacard.framework.ISOException;

/**
 * The seam for commands that only some profiles have. This class itself stands in where they are
 * left out, and refuses them.
 */
class Extension extends Component {
  Extension(Parts parts) {
    super(parts);
  }

  /** Its bits of the description's {@code proofs} byte, for the schemes that this chip runs. */
  byte proofs() {
    return 0;
  }

  /** Runs a command that has passed the access table. */
  void process(short command, short p2, short length) {
    ISOException.throwIt(Status.UNSUPPORTED);
  }

  /** Ends what the extension has under way, because another command has come. */
  void end() {}

  /** Fills an attribute of the credential being issued from the stored one that a field names. */
  void carryOver(short attribute, short field) {
    ISOException.throwIt(Status.UNSUPPORTED);
  }

  /** Includes the power of such an attribute in the product that checks the new signature. */
  void includeCarriedPower(short attribute) {}
}
