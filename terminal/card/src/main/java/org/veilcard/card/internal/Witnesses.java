package org.veilcard.card.internal;

import static java.math.BigInteger.ZERO;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.internal.idemix.Widths;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.FieldWriter;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.idemix.PublicKey;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.revocation.History;
import org.veilcard.credentials.internal.revocation.Ledger;

/** WITNESS: gives a card the witness of a revocable credential, and keeps it up to date. */
public final class Witnesses {
  private static final int READ = 0;

  private final Session session;
  private final PublicIssuer issuer;

  /** Works on the credential of one issuer, or refuses a card that has no revocation. */
  public Witnesses(Session session, PublicIssuer issuer) {
    Schemes.require(session.info(), CardInfo.ProofKind.REVOCATION, true);
    this.session = session;
    this.issuer = issuer;
  }

  /** The three commands that take a witness to nu. With y = 0, {@code last} is a new witness. */
  public static List<Command> commands(
      PublicIssuer issuer, BigInteger y, BigInteger nu, BigInteger last) {
    int width = Widths.of(issuer.scheme()).n();
    return List.of(
        Instruction.WITNESS.with(
            1,
            new FieldWriter().bytes(Field.handle(issuer).bytes()).number(y, Long.BYTES).toBytes()),
        Instruction.WITNESS.with(2, Bytes.fixed(nu, width)),
        Instruction.WITNESS.with(3, Bytes.fixed(last, width)));
  }

  /** Refuses a session that could store the credential, but not then its witness. */
  void requireAccess() throws IOException {
    try {
      read();
    } catch (CardRefusedException e) {
      if (e.reason() != CardRefusedException.Reason.NO_CREDENTIAL) {
        throw e;
      }
    }
  }

  void set(Ledger.Witness witness) throws IOException {
    send(ZERO, witness.nu(), witness.u());
  }

  /** Applies the revocations that the card has not seen, and returns how many those were. */
  public int update() throws IOException {
    History history = Internals.history(issuer);
    byte[] held = read();
    if (held.length == 0) {
      throw Refusals.noWitness(
          "The credential has no witness, as its issuance was interrupted.", "Issue it again.");
    }
    List<History.Step> steps =
        history
            .stepsAfter(held)
            .orElseThrow(
                () ->
                    Refusals.noWitness(
                        "The card's witness is newer than this copy of the revocations.",
                        "Get the issuer's latest revocations.json."));
    BigInteger n = PublicKey.of(issuer).n();
    for (History.Step step : steps) {
      send(step.y(), step.nu(), step.nu().modInverse(n));
    }
    return steps.size();
  }

  /** Returns the hash of the accumulator that the witness is for, or nothing if there is none. */
  public byte[] read() throws IOException {
    return session.call(Instruction.WITNESS.with(READ, Internals.definition(issuer).typeId()));
  }

  private void send(BigInteger y, BigInteger nu, BigInteger last) throws IOException {
    for (Command command : commands(issuer, y, nu, last)) {
      session.run(command);
    }
  }
}
