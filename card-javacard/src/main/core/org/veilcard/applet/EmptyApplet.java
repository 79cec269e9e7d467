package org.veilcard.applet;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISOException;

/**
 * Does nothing, and is installed before the real applet. On a J3R180 the first INSTALL from a
 * package of over 13 KB can leave the card mute, unless it is of an applet like this one.
 */
public final class EmptyApplet extends Applet {
  private EmptyApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new EmptyApplet().register();
  }

  @Override
  public void process(APDU apdu) {
    if (!selectingApplet()) {
      ISOException.throwIt(Status.UNKNOWN_INSTRUCTION);
    }
  }
}
