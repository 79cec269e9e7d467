package org.veilcard.card.internal.idemix;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.compound.ChallengeInput;
import org.veilcard.credentials.internal.compound.CompoundProof;
import org.veilcard.credentials.internal.compound.EncryptionProof;
import org.veilcard.credentials.internal.compound.InequalityProof;
import org.veilcard.credentials.internal.compound.NonRevocationProof;
import org.veilcard.credentials.internal.compound.Secret;
import org.veilcard.credentials.internal.idemix.Commitment;
import org.veilcard.credentials.internal.idemix.DisclosureProof;
import org.veilcard.credentials.internal.idemix.InspectorKey;
import org.veilcard.credentials.internal.idemix.Parameters;
import org.veilcard.credentials.internal.idemix.PublicKey;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Condition;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Inspection;
import org.veilcard.credentials.internal.request.Part;
import org.veilcard.credentials.internal.request.Statement;
import org.veilcard.credentials.internal.uprove.Group;

/** Takes a card through one compound proof, in the order of statements that verifiers expect. */
public final class CompoundProver {
  private static final String SUBJECT = "proof";

  // P2 of RESPOND.
  private static final int MASTER_SECRET = 0;
  private static final int SIGNATURE = 1;
  private static final int ATTRIBUTE = 2;
  private static final int ISSUANCE = 3;
  private static final int GAP = 4;
  private static final int GAP_BLINDING = 5;
  private static final int WITNESS = 6;
  private static final int ENCRYPTION = 7;

  private final Session session;
  private final Scheme scheme;
  private final Widths widths;
  private final Clauses asked;
  private final List<BigInteger> contributions = new ArrayList<>();
  private final List<Pending<CompoundProof.Shown>> credentials = new ArrayList<>();
  private final List<Pending<InequalityProof>> inequalities = new ArrayList<>();
  private final List<Pending<EncryptionProof>> inspections = new ArrayList<>();
  private Optional<BigInteger> pseudonym = Optional.empty();

  /** A showing, and the commitment of the issuance that builds on it. */
  public record Linked(CompoundProof proof, Commitment commitment) {}

  /** A statement that is committed, and waits for the challenge to fetch its responses. */
  private interface Pending<T> {
    T respond(BigInteger c, BigInteger sHat) throws IOException;
  }

  /** Serves one proof. */
  public CompoundProver(Session session, Scheme scheme, Clauses asked) {
    this.session = session;
    this.scheme = scheme;
    this.widths = Widths.of(scheme);
    this.asked = asked;
  }

  /** Has the card prove the clauses. */
  public CompoundProof prove(byte[] context, byte[] nonce) throws IOException {
    commitAll(context, nonce);
    return respondAll(nonce);
  }

  /** As {@link #prove}, in place of step 0 of an issuance whose own context is given. */
  public Linked proveForIssuance(byte[] context, byte[] nonce, byte[] issuerContext)
      throws IOException {
    commitAll(context, nonce);
    List<BigInteger> u =
        commit(Statement.of(Statement.ISSUANCE, issuerContext), widths.n(), widths.n());
    contributions.addAll(u);
    CompoundProof proof = respondAll(nonce);
    List<BigInteger> last =
        numbers(
            Instruction.RESPOND.with(ISSUANCE, issuerContext), Widths.NONCE, widths.vPrimeHat());
    return new Linked(
        proof, new Commitment(u.get(0), proof.c(), last.get(0), proof.sHat(), last.get(1)));
  }

  private void commitAll(byte[] context, byte[] nonce) throws IOException {
    commit(Statement.begin(scheme, context, nonce));
    for (Part part : asked.parts()) {
      credentials.add(credential(part));
    }
    for (Condition condition : asked.conditions()) {
      condition(condition);
    }
    for (Inspection inspection : asked.inspections()) {
      inspections.add(inspection(inspection));
    }
    if (asked.scope().isPresent()) {
      Statement statement = Statement.pseudonym(asked.scope().get());
      pseudonym = Optional.of(commit(statement, Group.subgroup2048().elementBytes()).get(0));
    }
  }

  private CompoundProof respondAll(byte[] nonce) throws IOException {
    List<BigInteger> challenge = challenge(nonce);
    BigInteger c = challenge.get(0);
    BigInteger sHat = respond(MASTER_SECRET, new byte[1], Secret.M).get(0);
    return new CompoundProof(
        scheme,
        challenge.get(1),
        c,
        sHat,
        finish(credentials, c, sHat),
        finish(inequalities, c, sHat),
        finish(inspections, c, sHat),
        pseudonym);
  }

  /** Returns c and the salt. The card writes its digest over the zeros. */
  private List<BigInteger> challenge(byte[] nonce) throws IOException {
    byte[] input = ChallengeInput.of(new byte[Widths.HASH], contributions, nonce);
    int sent = 0;
    for (; input.length - sent > Command.MAX_DATA; sent += Command.MAX_DATA) {
      session.run(
          Instruction.CHALLENGE.with(0, Arrays.copyOfRange(input, sent, sent + Command.MAX_DATA)));
    }
    Command last = Instruction.CHALLENGE.with(1, Arrays.copyOfRange(input, sent, input.length));
    return numbers(last, Widths.HASH, CompoundProof.SALT_BYTES);
  }

  private Pending<CompoundProof.Shown> credential(Part part) throws IOException {
    FieldReader in = session.read(command(Statement.credential(part)), SUBJECT);
    BigInteger aPrime = in.number(widths.n());
    contributions.addAll(List.of(aPrime, in.number(widths.n())));
    SortedMap<Integer, BigInteger> disclosed = new TreeMap<>();
    for (int index : part.disclosed()) {
      disclosed.put(index, Bytes.number(in.lv()));
    }
    in.end();
    Pending<Optional<NonRevocationProof>> unrevoked =
        part.unrevoked() ? unrevoked(part) : (c, sHat) -> Optional.empty();

    return (c, sHat) -> {
      List<BigInteger> signature =
          numbers(Instruction.RESPOND.with(SIGNATURE, part.typeId()), widths.eHat(), widths.vHat());
      SortedMap<Integer, BigInteger> hidden = new TreeMap<>(Map.of(0, sHat));
      for (Field field : part.fields()) {
        if (!part.discloses(field)) {
          hidden.put(field.index(), respond(ATTRIBUTE, field.bytes(), Secret.M).get(0));
        }
      }
      BigInteger vHat = widths.withoutOffset(signature.get(1), c);
      return new CompoundProof.Shown(
          new DisclosureProof(aPrime, c, signature.get(0), vHat, hidden, disclosed),
          unrevoked.respond(c, sHat));
    };
  }

  private Pending<Optional<NonRevocationProof>> unrevoked(Part part) throws IOException {
    BigInteger nu = Internals.history(part.issuer()).latest();
    List<BigInteger> first = commit(Statement.unrevoked(part, nu, 0), widths.n(), widths.n());
    List<BigInteger> second = commit(Statement.unrevoked(part, nu, 1), widths.n(), widths.n());
    BigInteger t1 = commit(Statement.unrevoked(part, nu, 2), widths.n()).get(0);
    BigInteger cr = first.get(0);
    BigInteger cu = second.get(0);
    contributions.addAll(
        new NonRevocationProof.Commitments(t1, second.get(1), first.get(1))
            .contributions(PublicKey.of(part.issuer()), cr, cu, nu));

    return (c, sHat) -> {
      byte[] id = part.typeId();
      List<BigInteger> r =
          respond(WITNESS, Bytes.join(id, new byte[] {0}), Secret.BLINDING, Secret.BLINDING);
      List<BigInteger> products =
          respond(WITNESS, Bytes.join(id, new byte[] {1}), Secret.PRODUCT, Secret.PRODUCT);
      return Optional.of(
          new NonRevocationProof(nu, cr, cu, r.get(0), r.get(1), products.get(0), products.get(1)));
    };
  }

  private void condition(Condition condition) throws IOException {
    Statement statement = condition.statement();
    try {
      if (condition instanceof Condition.Bound) {
        inequalities.add(inequality(statement));
      } else {
        commit(statement);
      }
    } catch (CardRefusedException e) {
      throw e.reason() == CardRefusedException.Reason.FALSE_STATEMENT
          ? new CardRefusedException(
              e.reason(), e.statusWord(), "The card does not meet " + condition + ".", e.nextStep())
          : e;
    }
  }

  private Pending<InequalityProof> inequality(Statement statement) throws IOException {
    BigInteger commitment = commit(statement, widths.n()).get(0);
    return (c, sHat) -> {
      List<BigInteger> gap = respond(GAP, statement.data(), Secret.D, Secret.R, Secret.T);
      BigInteger uHat = respond(GAP_BLINDING, statement.data(), Secret.BLINDING).get(0);
      return new InequalityProof(commitment, gap.get(0), gap.get(1), gap.get(2), uHat);
    };
  }

  private Pending<EncryptionProof> inspection(Inspection inspection) throws IOException {
    for (Statement element : inspection.keyStatements()) {
      commit(element);
    }
    Statement statement = inspection.statement();
    BigInteger ciphertext = commit(statement, InspectorKey.WIDTH).get(0);
    return (c, sHat) ->
        new EncryptionProof(ciphertext, respond(ENCRYPTION, statement.data(), Secret.K).get(0));
  }

  private static <T> List<T> finish(List<Pending<T>> statements, BigInteger c, BigInteger sHat)
      throws IOException {
    List<T> finished = new ArrayList<>();
    for (Pending<T> statement : statements) {
      finished.add(statement.respond(c, sHat));
    }
    return finished;
  }

  private List<BigInteger> commit(Statement statement, int... replyWidths) throws IOException {
    return numbers(command(statement), replyWidths);
  }

  private List<BigInteger> respond(int p2, byte[] data, Secret... secrets) throws IOException {
    Parameters sizes = Parameters.of(scheme);
    return numbers(
        Instruction.RESPOND.with(p2, data),
        Stream.of(secrets).mapToInt(secret -> secret.width(sizes)).toArray());
  }

  private List<BigInteger> numbers(Command command, int... replyWidths) throws IOException {
    FieldReader in = session.read(command, SUBJECT);
    List<BigInteger> numbers = new ArrayList<>();
    for (int width : replyWidths) {
      numbers.add(in.number(width));
    }
    in.end();
    return numbers;
  }

  /** COMMIT, for a statement. */
  public static Command command(Statement statement) {
    return Instruction.COMMIT.with(statement.code(), statement.data());
  }
}
