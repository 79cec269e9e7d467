package org.veilcard.applet;

import javacard.framework.Util;

/**
 * Compound proofs: COMMIT, CHALLENGE, RESPOND and WITNESS.
 *
 * <p>Two challenges answered with one mask give away its secret. So only COMMIT 0 starts a proof,
 * always under a fresh seed; the phase then only moves on; and any other command ends the proof
 * before it can touch the seed or the challenge.
 */
final class Compound extends Extension {
  // Bits of the description's proofs byte.
  private static final byte COMPOUND = 0x01;
  private static final byte PSEUDONYMS = 0x02;
  private static final byte INEQUALITIES = 0x04;
  private static final byte REVOCATION = 0x08;
  private static final byte INSPECTION = 0x10;

  // Bits of the schemes that passed the self-test.
  private static final byte IDEMIX = 0x03;
  private static final byte SUBGROUP = 0x08;

  private static final short BEGIN_LENGTH = 1 + CardScheme.GATE_CHALLENGE_LENGTH;
  private static final short SALT_LENGTH = 16;

  /** Where D belongs in the first part of the challenge's input. */
  private static final short DIGEST = 10;

  private static final short MOST_PARTS = 32;
  private static final short LAST_PART = 1;

  private final RunningProof proof;
  private final byte[] course;
  private final PausedIssuance issuance;
  private final CarryOver carryOver;
  private final WitnessUpdate witnessUpdate;

  /** By P2 of COMMIT, from 1. */
  private final Statement[] committers;

  /** By P2 of RESPOND. */
  private final Statement[] responders;

  Compound(Dispatcher dispatcher) {
    super(dispatcher.parts);

    proof = new RunningProof(parts, dispatcher.showing);
    issuance = new PausedIssuance(dispatcher.issuance);
    course = proof.course;
    carryOver = new CarryOver(proof);
    witnessUpdate = new WitnessUpdate(proof);

    Statement possession = new Possession(proof, dispatcher.disclosure);
    Statement equality = new Equality(proof);
    Statement pseudonym = new Pseudonym(proof);
    Statement recipient = new Recipient(proof, issuance);
    Statement inequality = new Inequality(proof);
    Statement unrevoked = new Unrevoked(proof);
    Statement inspection = new Inspection(proof, issuance);
    committers =
        new Statement[] {
          possession, equality, equality, pseudonym, recipient, inequality, unrevoked, inspection
        };
    responders =
        new Statement[] {
          possession,
          possession,
          possession,
          recipient,
          inequality,
          inequality,
          unrevoked,
          inspection
        };
  }

  @Override
  byte proofs() {
    byte passed = status[Persistent.SCHEMES];
    if ((passed & IDEMIX) == 0) {
      return 0;
    }
    byte proofs = COMPOUND | INEQUALITIES | REVOCATION | INSPECTION;
    return (passed & SUBGROUP) == 0 ? proofs : (byte) (proofs | PSEUDONYMS);
  }

  @Override
  void process(short command, short p2, short length) {
    boolean pseudonym = command == Command.COMMIT && p2 == Statement.PSEUDONYM;
    byte offered = proofs();
    Status.require((offered & (pseudonym ? PSEUDONYMS : COMPOUND)) != 0, Status.UNSUPPORTED);

    if (command == Command.WITNESS) {
      byte phase = course[RunningProof.PHASE];
      end();
      issuance.abandon();
      witnessUpdate.step(p2, length, phase);
    } else if (command == Command.RESPOND) {
      Status.requireEqual(course[RunningProof.PHASE], RunningProof.RESPONDING, Status.WRONG_STATE);
      responders[p2].respond(p2, length);
    } else if (command == Command.CHALLENGE) {
      hash(p2 == LAST_PART, length);
    } else if (p2 == Statement.BEGIN) {
      begin(length);
    } else {
      commit(p2, length);
    }
  }

  /** Ends a proof or a witness update. An issuance that a proof kept alive may go on. */
  @Override
  void end() {
    if (course[RunningProof.PHASE] != RunningProof.IDLE) {
      course[RunningProof.PHASE] = RunningProof.IDLE;
      sha256.reset();
      issuance.reselect();
    }
  }

  @Override
  void carryOver(short attribute, short field) {
    carryOver.take(attribute, field);
  }

  @Override
  void includeCarriedPower(short attribute) {
    IdemixKey key = ((Idemix) schemes.selected()).key;
    ExtraPowers.includeAttribute(key, key.r(attribute), attribute);
  }

  /** D = SHA-256(salt ‖ data). */
  private void begin(short length) {
    end();
    Status.requireLength(length, BEGIN_LENGTH);
    byte scheme = message[Ram.COMMAND];
    Status.require(RunningProof.isIdemix(scheme) && schemes.supports(scheme), Status.UNSUPPORTED);
    issuance.pauseOrAbandon(scheme);

    course[RunningProof.SCHEME] = scheme;
    course[RunningProof.HAS_ISSUANCE] = 0;
    Util.setShort(course, RunningProof.SECRET, (short) 0);
    proof.moves.restart();
    proof.idemix().masks.draw();
    readSalt();
    sha256.update(a, (short) 0, SALT_LENGTH);
    sha256.doFinal(message, Ram.COMMAND, length, challenge, (short) 0);
    course[RunningProof.PHASE] = RunningProof.COMMITTING;
  }

  private void commit(short p2, short length) {
    short keyElements = (short) (course[RunningProof.PHASE] - RunningProof.COMMITTING);
    short most = p2 == Statement.INSPECTION ? Inspection.KEY_ELEMENTS : 0;
    Status.require(keyElements >= 0 && keyElements <= most, Status.WRONG_STATE);

    message[Ram.COMMAND - 1] = (byte) p2;
    proof.absorb(message, (short) (Ram.COMMAND - 1), (short) (1 + length));
    committers[(short) (p2 - 1)].commit(p2, length);
  }

  /** CHALLENGE. The hash engine holds what has come so far. */
  private void hash(boolean last, short length) {
    if (course[RunningProof.PHASE] == RunningProof.COMMITTING) {
      Status.require(length >= DIGEST + Ram.HASH_LENGTH, Status.WRONG_LENGTH);
      Util.arrayCopyNonAtomic(
          challenge, (short) 0, message, (short) (Ram.COMMAND + DIGEST), Ram.HASH_LENGTH);
      course[RunningProof.PHASE] = RunningProof.HASHING;
    }
    short earlierParts = (short) (course[RunningProof.PHASE] - RunningProof.HASHING);
    Status.require(earlierParts >= 0, Status.WRONG_STATE);
    Status.require(
        earlierParts < MOST_PARTS && (last || length == Command.LONGEST_DATA), Status.WRONG_LENGTH);
    if (!last) {
      sha256.update(message, Ram.COMMAND, length);
      course[RunningProof.PHASE]++;
      return;
    }
    sha256.doFinal(message, Ram.COMMAND, length, challenge, (short) 0);
    course[RunningProof.PHASE] = RunningProof.RESPONDING;
    proof.moves.restart();
    reply.add(challenge, (short) 0, Ram.HASH_LENGTH);
    readSalt();
    reply.add(a, (short) 0, SALT_LENGTH);
  }

  private void readSalt() {
    Masks masks = proof.idemix().masks;
    masks.read(Masks.SALT, (short) (8 * SALT_LENGTH), (short) 0, a, SALT_LENGTH);
  }
}
