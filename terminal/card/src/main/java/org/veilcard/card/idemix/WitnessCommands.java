package org.veilcard.card.idemix;

import static java.math.BigInteger.ZERO;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.WitnessKeeper;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.idemix.AccumulatorWitness;
import org.veilcard.credentials.idemix.History;
import org.veilcard.credentials.idemix.PublicKey;
import org.veilcard.credentials.spi.Octets;

/** WITNESS: gives a card the witness of a revocable credential, and keeps it up to date. */
public final class WitnessCommands implements WitnessKeeper {
  private static final int READ = 0;

  private final CardSession session;
  private final PublicIssuer issuer;

  /** Works on the credential of one issuer. */
  public WitnessCommands(CardSession session, PublicIssuer issuer) {

    this.session = session;
    this.issuer = issuer;
  }

  /** The three commands that take a witness to nu. With y = 0, {@code last} is a new witness. */
  public static List<WireCommand> commands(
      PublicIssuer issuer, BigInteger y, BigInteger nu, BigInteger last) {
    int width = Widths.of(issuer.scheme()).n();
    return List.of(
        Instruction.WITNESS.with(
            1,
            new FieldWriter()
                .bytes(AttributeRef.handle(issuer).bytes())
                .number(y, Long.BYTES)
                .toBytes()),
        Instruction.WITNESS.with(2, Octets.fixed(nu, width)),
        Instruction.WITNESS.with(3, Octets.fixed(last, width)));
  }

  @Override
  public void requireAccess() throws IOException {
    try {
      read();
    } catch (CardRefusedException e) {
      if (e.reason() != CardRefusedException.Reason.NO_CREDENTIAL) {
        throw e;
      }
    }
  }

  void set(AccumulatorWitness witness) throws IOException {
    send(ZERO, witness.nu(), witness.u());
  }

  @Override
  public int update() throws IOException {
    History history = History.of(issuer);
    byte[] held = read();
    if (held.length == 0) {
      throw noWitness(
          "The credential has no witness, as its issuance was interrupted.", "Issue it again.");
    }
    List<History.Step> steps =
        history
            .stepsAfter(held)
            .orElseThrow(
                () ->
                    noWitness(
                        "The card's witness is newer than this copy of the revocations.",
                        "Get the issuer's latest revocations.json."));
    BigInteger n = PublicKey.of(issuer).n();
    for (History.Step step : steps) {
      send(step.y(), step.nu(), step.nu().modInverse(n));
    }
    return steps.size();
  }

  @Override
  public Optional<Boolean> isPublished() throws IOException {
    return Optional.of(read())
        .filter(hash -> hash.length > 0)
        .map(hash -> History.of(issuer).stepsAfter(hash).isPresent());
  }

  /** Returns the hash of the accumulator that the witness is for, or nothing if there is none. */
  public byte[] read() throws IOException {
    return session.call(Instruction.WITNESS.with(READ, issuer.definition().typeId()));
  }

  private void send(BigInteger y, BigInteger nu, BigInteger last) throws IOException {
    for (WireCommand command : commands(issuer, y, nu, last)) {
      session.run(command);
    }
  }

  private static CardRefusedException noWitness(String problem, String nextStep) {
    return new CardRefusedException(
        CardRefusedException.Reason.STALE_WITNESS, StatusWord.NO_WITNESS, problem, nextStep);
  }
}
