package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * SHOW 1, which adds {@link TokenStatements} to an unprepared showing. Its data are
 *
 * <pre>
 * type id ‖ mask ‖ committed(2) ‖ lv(scope) ‖ a hint, with a scope ‖ challenge data
 * </pre>
 */
final class StatementShowing {
  static final short P2 = 1;

  private static final short MASK = Ram.COMMAND + Wallet.TYPE_ID_LENGTH;
  private static final short COMMITTED = MASK + 2;
  private static final short SCOPE = COMMITTED + 2;
  private static final short LONGEST_SCOPE = 128;

  private final Parts parts;
  private final Schemes schemes;
  private final Showing showing;
  private final Disclosure disclosure;
  private final Log log;

  StatementShowing(Parts parts, Schemes schemes, Showing showing, Disclosure disclosure, Log log) {
    this.parts = parts;
    this.schemes = schemes;
    this.showing = showing;
    this.disclosure = disclosure;
    this.log = log;
  }

  void show(short length) {
    byte[] message = parts.ram.message;
    Status.require(length > SCOPE - Ram.COMMAND, Status.WRONG_LENGTH);
    Status.require(showing.select(Ram.COMMAND), Status.NO_CREDENTIAL);
    Scheme scheme = schemes.selected();
    Status.require(scheme instanceof UProve, Status.UNSUPPORTED);
    TokenStatements statements = ((UProve) scheme).statements;

    short committed = Util.getShort(message, COMMITTED);
    short scopeLength = (short) (message[SCOPE] & 0xFF);
    boolean withPseudonym = scopeLength != 0;
    short mask = showing.takeMask(MASK);
    Status.require((committed & ~parts.credential.hidden()) == 0, Status.BAD_VALUE);
    showing.checkPermission((short) (mask | committed));
    short challenge = Definition.after(message, SCOPE);
    if (withPseudonym) {
      boolean fits = scopeLength <= LONGEST_SCOPE && statements.device.count() != 0;
      Status.require(fits, Status.BAD_VALUE);
      Status.require(parts.session.hasAny(Session.USER), Status.DENIED);
      challenge += statements.group.hintLength();
    } else {
      Status.require(committed != 0, Status.BAD_VALUE);
    }
    length = (short) (Ram.COMMAND + length - challenge);
    scheme.checkChallenge(challenge, length);
    short stack = showing.tokenSource();
    short token = parts.wallet.head(stack);

    if (log.isOn()) {
      logQuestions(committed, scopeLength);
    }
    if (withPseudonym) {
      statements.group.deriveBase(SCOPE);
    }
    Util.arrayCopyNonAtomic(message, challenge, message, TokenStatements.CHALLENGE_DATA, length);
    statements.begin(token, withPseudonym, committed);

    JCSystem.beginTransaction();
    showing.pop(stack, scheme);
    if (log.isOn()) {
      log.record(Log.NOWHERE);
    }
    JCSystem.commitTransaction();
    disclosure.startProof(token, false);
  }

  private void logQuestions(short committed, short scopeLength) {
    if (scopeLength != 0) {
      Subgroup.hashScope(parts, (short) (SCOPE + 1), scopeLength);
      log.recordQuestion(parts.ram.a, Subgroup.SCOPE_HASH, (short) 0);
    }
    if (committed != 0) {
      short typeId = (short) (parts.credential.slot() * Wallet.TYPE_ID_LENGTH);
      log.recordQuestion(parts.persistent.typeIds, typeId, committed);
    }
  }
}
