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
final class StatementShowing extends Extension {

  /** Its bit of the description's proofs byte. */
  private static final byte DEVICE = 0x20;

  /** The bits of U-Prove among the schemes that passed the self-test. */
  private static final byte EITHER_GROUP = 0x0C;

  private static final short MASK = Ram.COMMAND + Wallet.TYPE_ID_LENGTH;
  private static final short COMMITTED = MASK + 2;
  private static final short SCOPE = COMMITTED + 2;
  private static final short LONGEST_SCOPE = 128;

  private final ShowHandler showing;
  private final ProofReply disclosure;

  StatementShowing(Dispatcher dispatcher) {
    super(dispatcher.parts);
    showing = dispatcher.showing;
    disclosure = dispatcher.disclosure;
  }

  @Override
  byte proofs() {
    return (status[Persistent.SCHEMES] & EITHER_GROUP) == 0 ? 0 : DEVICE;
  }

  @Override
  void process(short command, short p2, short length) {
    byte[] message = this.message;
    Status.require(length > SCOPE - Ram.COMMAND, Status.WRONG_LENGTH);
    Status.require(showing.select(Ram.COMMAND), Status.NO_CREDENTIAL);
    Status.require(schemes.selected() instanceof ExtendedUProve, Status.UNSUPPORTED);
    ExtendedUProve scheme = (ExtendedUProve) schemes.selected();
    TokenStatements statements = scheme.statements;

    short committed = Util.getShort(message, COMMITTED);
    short scopeLength = (short) (message[SCOPE] & 0xFF);
    boolean withPseudonym = scopeLength != 0;
    short mask = showing.takeMask(MASK);
    Status.requireValid((committed & ~credential.hidden()) == 0);
    showing.checkPermission((short) (mask | committed));
    short challenge = Definition.after(message, SCOPE);
    if (withPseudonym) {
      boolean fits = scopeLength <= LONGEST_SCOPE && scheme.deviceCount() != 0;
      Status.requireValid(fits);
      Status.require(session.hasAny(Session.USER), Status.DENIED);
      challenge += scheme.deviceGroup.hintLength;
    } else {
      Status.requireValid(committed != 0);
    }
    length = (short) (Ram.COMMAND + length - challenge);
    scheme.checkChallenge(challenge, length);
    short stack = showing.tokenSource();
    short token = wallet.head(stack);

    if (log.isOn()) {
      logQuestions(committed, scopeLength);
    }
    if (withPseudonym) {
      scheme.deviceGroup.deriveBase(SCOPE);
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
      log.recordQuestion(a, Subgroup.SCOPE_HASH, (short) 0);
    }
    if (committed != 0) {
      short typeId = (short) (credential.slot() * Wallet.TYPE_ID_LENGTH);
      log.recordQuestion(persistent.typeIds, typeId, committed);
    }
  }
}
