package org.veilcard.applet;

import javacard.framework.ISOException;
import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * SHOW and PREPARE.
 *
 * <p>Two challenges answered from one prepared showing give away the master secret. So a showing is
 * spent, by moving its stack's head, before any response is computed. It can then be reached only
 * through this session's {@link ProofReply}, whose challenge is fixed.
 */
final class ShowHandler extends Component {
  private static final short MASK = Ram.COMMAND + Wallet.TYPE_ID_LENGTH;
  private static final short CHALLENGE = MASK + 2;
  static final short REQUEST_LENGTH = CHALLENGE - Ram.COMMAND;
  private static final short DISCARD = 1;

  private final ProofReply disclosure;

  ShowHandler(Parts parts, ProofReply disclosure) {
    super(parts);
    this.disclosure = disclosure;
  }

  /** SHOW. */
  void show(short length) {
    Status.require(length >= REQUEST_LENGTH, Status.WRONG_LENGTH);
    Status.require(select(Ram.COMMAND), Status.NO_CREDENTIAL);
    short mask = takeMask(MASK);
    checkPermission(mask);
    CardScheme scheme = schemes.selected();
    scheme.checkChallenge(CHALLENGE, (short) (length - REQUEST_LENGTH));

    short stack = wallet.shelfFor(mask);
    boolean prepared = wallet.head(stack) != Pool.NONE;
    if (!prepared) {
      stack = scheme.tokenPages() == 0 ? Wallet.NO_STACK : tokenSource();
    }
    short record = wallet.head(stack);

    // The slow part comes first, so that pulling the card away during it costs nothing.
    scheme.beginShowing(record, prepared, CHALLENGE);
    if (log.isOn()) {
      JCSystem.beginTransaction();
      pop(stack, scheme);
      log.record(Log.NOWHERE);
      JCSystem.commitTransaction();
    } else {
      pop(stack, scheme);
    }
    disclosure.startProof(record, prepared);
  }

  /** PREPARE. */
  void prepare(short p2, short length) {
    Status.requireLength(length, REQUEST_LENGTH);
    Status.require(select(Ram.COMMAND), Status.NO_CREDENTIAL);
    short mask = takeMask(MASK);
    boolean hasTokens = schemes.selected().tokenPages() != 0;
    if (p2 == DISCARD) {
      Status.require(!hasTokens, Status.WRONG_STATE);
      short shelf = wallet.shelfFor(mask);
      if (shelf != Wallet.NO_STACK) {
        wallet.setHead(shelf, Pool.NONE);
      }
    } else if (hasTokens) {
      short tokens = wallet.stack(Wallet.TOKENS);
      Status.require(wallet.head(tokens) != Pool.NONE, Status.NO_TOKEN);
      shelve(tokens);
    } else {
      shelve(Wallet.NO_STACK);
    }
  }

  /** Prepares one showing for the selected mask, from the top token of a stack if it needs one. */
  private void shelve(short tokens) {
    CardScheme scheme = schemes.selected();
    short mask = credential.disclosed();
    short shelf = wallet.shelfFor(mask);
    if (shelf == Wallet.NO_STACK) {
      shelf = wallet.firstStack(Wallet.FIRST_SHELF, true);
      Status.require(shelf != Wallet.NO_STACK, Status.NO_ROOM);
    }
    short pages = scheme.preparedPages(credential.hiddenCount(mask));
    short record = parts.allocator.allocate(pages, wallet.head(shelf));
    scheme.prepare(wallet.head(tokens), record);

    JCSystem.beginTransaction();
    pop(tokens, scheme);
    wallet.label(shelf, mask);
    wallet.setHead(shelf, record);
    JCSystem.commitTransaction();
  }

  /** The unprepared tokens or, if there are none, a shelf that can give up a token. */
  short tokenSource() {
    short stack = wallet.firstStack(Wallet.TOKENS, false);
    Status.require(stack != Wallet.NO_STACK, Status.NO_TOKEN);
    return stack;
  }

  /** Selects the credential with the type id at this offset, if this terminal may know of it. */
  boolean select(short typeId) {
    if (!wallet.select(wallet.find(message, typeId))) {
      return false;
    }
    return !session.hasAny(Session.GATE)
        || (credential.definition()[Definition.GATE + 1] & Definition.OPEN_TO_GATES) != 0;
  }

  /** Takes the mask at this offset for the selected credential. */
  short takeMask(short offset) {
    short mask = Util.getShort(message, offset);
    if ((mask & ~Definition.attributes(credential.count())) != 0) {
      ISOException.throwIt(Status.BAD_VALUE);
    }
    credential.disclose(mask);
    return mask;
  }

  void checkPermission(short mask) {
    byte[] definition = credential.definition();
    boolean permitted;
    if (session.hasAny(Session.GATE)) {
      permitted = (mask & ~Util.getShort(definition, Definition.GATE)) == 0;
    } else {
      permitted =
          (mask & Util.getShort(definition, Definition.GUARDED)) == 0
              || session.hasAny(Session.USER);
    }
    Status.require(permitted, Status.DENIED);
  }

  /** The pages of each record on one of the selected credential's stacks. */
  short recordPages(short stack, CardScheme scheme) {
    if (stack == wallet.stack(Wallet.TOKENS)) {
      return scheme.tokenPages();
    }
    return scheme.preparedPages(credential.hiddenCount(wallet.maskOf(stack)));
  }

  /** Spends the record on top of a stack. */
  void pop(short stack, CardScheme scheme) {
    if (stack != Wallet.NO_STACK) {
      wallet.setHead(stack, pool.skip(wallet.head(stack), recordPages(stack, scheme)));
    }
  }
}
