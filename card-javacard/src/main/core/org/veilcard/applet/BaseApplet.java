package org.veilcard.applet;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.SystemException;
import javacard.framework.Util;
import javacard.security.CryptoException;
import javacardx.apdu.ExtendedLength;

/**
 * What the applets of all profiles share. A subclass names its profile's schemes and extensions,
 * and no other class outside their source roots does.
 *
 * <p>The J3R180 fails an INSTALL that claims much memory, and grants the same memory to later
 * commands. So an installed applet has none, and knows only SELECT and CLAIM until it has all.
 * After that it never allocates again.
 */
@SuppressWarnings("NullAway") // There is no pipeline before the first CLAIM.
public abstract class BaseApplet extends Applet implements ExtendedLength {
  private static final short CLAIM = (short) 0x8002;

  /** 63 KB. */
  private static final short DEFAULT_PAGES = 252;

  private short pageCount = DEFAULT_PAGES;
  private Pipeline pipeline;
  private boolean claimed;

  BaseApplet() {}

  /** Gives each scheme of the profile to {@link Schemes#add}. */
  abstract void addSchemes(Schemes schemes, Parts parts);

  /** The handler of COMMIT, CHALLENGE, RESPOND and WITNESS, and of carried-over values. */
  Extension compoundProofs(Dispatcher dispatcher) {
    return new Extension(dispatcher.parts);
  }

  /** The handler of SHOW 1. */
  Extension tokenStatements(Dispatcher dispatcher) {
    return new Extension(dispatcher.parts);
  }

  /** The handler of DOCUMENT. */
  Extension documents(Dispatcher dispatcher) {
    return new Extension(dispatcher.parts);
  }

  /** The install parameter is empty, or the pool's size in pages of 256 bytes (2 bytes). */
  final void finishInstall(byte[] parameters, short offset) {
    short data = Definition.after(parameters, Definition.after(parameters, offset));
    if (parameters[data] != 0) {
      Status.requireLength(parameters[data], (short) 2);
      pageCount = Util.getShort(parameters, (short) (data + 1));
      Status.requireValid(pageCount >= 1 && pageCount <= Allocator.MOST_PAGES);
    }
    register(parameters, (short) (offset + 1), parameters[offset]);
  }

  @Override
  public final void process(APDU apdu) {
    if (claimed) {
      pipeline.process(apdu, selectingApplet());
    } else if (selectingApplet()) {
      // A power cut during CLAIM leaves objects that nothing refers to, and a SELECT follows it.
      collectGarbage();
      Pipeline.describeUnclaimed(apdu);
    } else {
      byte[] buffer = apdu.getBuffer();
      Status.require(Util.getShort(buffer, ISO7816.OFFSET_CLA) == CLAIM, Status.WRONG_STATE);
      Status.requireLength(apdu.setIncomingAndReceive(), (short) 1);
      short missing = claim();
      apdu.setOutgoingAndSend((short) 0, Util.setShort(buffer, (short) 0, missing));
    }
  }

  /**
   * CLAIM takes one step, and returns how many pages are still missing. The first step builds all
   * but the pages, and counts only from the write that stores the pipeline.
   */
  private short claim() {
    short missing = pageCount;
    try {
      if (pipeline == null) {
        pipeline = new Pipeline(new Parts(pageCount), this);
      } else {
        missing = pipeline.persistent.claimPages();
        claimed = missing == 0;
      }
    } catch (SystemException full) {
      boolean ofRam = full.getReason() == SystemException.NO_TRANSIENT_SPACE;
      startOver();
      ISOException.throwIt(ofRam ? Status.NO_RAM : Status.NO_ROOM);
    } catch (CryptoException missingEngine) {
      startOver();
      ISOException.throwIt(Status.UNSUPPORTED);
    }
    return missing;
  }

  private void startOver() {
    pipeline = null;
    collectGarbage();
  }

  /** The platform frees the memory before it passes on the next command. */
  private static void collectGarbage() {
    if (JCSystem.isObjectDeletionSupported()) {
      JCSystem.requestObjectDeletion();
    }
  }
}
