package org.veilcard.card.idemix;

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
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.ConditionClause;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.InspectionClause;
import org.veilcard.credentials.InspectorKey;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.idemix.ChallengeInput;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CompoundProof;
import org.veilcard.credentials.idemix.CompoundStatement;
import org.veilcard.credentials.idemix.DisclosureProof;
import org.veilcard.credentials.idemix.EncryptionProof;
import org.veilcard.credentials.idemix.History;
import org.veilcard.credentials.idemix.IdemixMessages;
import org.veilcard.credentials.idemix.IdemixParameters;
import org.veilcard.credentials.idemix.InequalityProof;
import org.veilcard.credentials.idemix.NonRevocationProof;
import org.veilcard.credentials.idemix.PublicKey;
import org.veilcard.credentials.idemix.Secret;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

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

  private final CardSession session;
  private final Scheme scheme;
  private final Widths widths;
  private final Clauses asked;
  private final List<BigInteger> contributions = new ArrayList<>();
  private final List<Pending<CompoundProof.Shown>> credentials = new ArrayList<>();
  private final List<Pending<InequalityProof>> inequalities = new ArrayList<>();
  private final List<Pending<EncryptionProof>> inspections = new ArrayList<>();
  private Optional<BigInteger> pseudonym = Optional.empty();

  /** A statement that is committed, and waits for the challenge to fetch its responses. */
  private interface Pending<T> {
    T respond(BigInteger c, BigInteger sHat) throws IOException;
  }

  /** Serves one proof. */
  public CompoundProver(CardSession session, Scheme scheme, Clauses asked) {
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
  public IdemixMessages.Committed proveForIssuance(
      byte[] context, byte[] nonce, byte[] issuerContext) throws IOException {
    commitAll(context, nonce);
    List<BigInteger> u =
        commit(
            CompoundStatement.of(CompoundStatement.ISSUANCE, issuerContext),
            widths.n(),
            widths.n());
    contributions.addAll(u);
    CompoundProof proof = respondAll(nonce);
    List<BigInteger> last =
        numbers(
            Instruction.RESPOND.with(ISSUANCE, issuerContext), Widths.NONCE, widths.vPrimeHat());
    return new IdemixMessages.Committed(
        new Commitment(u.get(0), proof.c(), last.get(0), proof.sHat(), last.get(1)),
        Optional.of(proof));
  }

  private void commitAll(byte[] context, byte[] nonce) throws IOException {
    commit(CompoundStatement.begin(scheme, context, nonce));
    for (CredentialClause part : asked.parts()) {
      credentials.add(credential(part));
    }
    for (ConditionClause condition : asked.conditions()) {
      condition(condition);
    }
    for (InspectionClause inspection : asked.inspections()) {
      inspections.add(inspection(inspection));
    }
    if (asked.scope().isPresent()) {
      CompoundStatement statement = CompoundStatement.pseudonym(asked.scope().get());
      pseudonym =
          Optional.of(commit(statement, PrimeOrderGroup.subgroup2048().elementBytes()).get(0));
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
    for (; input.length - sent > WireCommand.MAX_DATA; sent += WireCommand.MAX_DATA) {
      session.run(
          Instruction.CHALLENGE.with(
              0, Arrays.copyOfRange(input, sent, sent + WireCommand.MAX_DATA)));
    }
    WireCommand last = Instruction.CHALLENGE.with(1, Arrays.copyOfRange(input, sent, input.length));
    return numbers(last, Widths.HASH, CompoundProof.SALT_BYTES);
  }

  private Pending<CompoundProof.Shown> credential(CredentialClause part) throws IOException {
    FieldReader in = session.read(command(CompoundStatement.credential(part)), SUBJECT);
    BigInteger aPrime = in.number(widths.n());
    contributions.addAll(List.of(aPrime, in.number(widths.n())));
    SortedMap<Integer, BigInteger> disclosed = new TreeMap<>();
    for (int index : part.disclosed()) {
      disclosed.put(index, Octets.number(in.lv()));
    }
    in.end();
    Pending<Optional<NonRevocationProof>> unrevoked =
        part.unrevoked() ? unrevoked(part) : (c, sHat) -> Optional.empty();

    return (c, sHat) -> {
      List<BigInteger> signature =
          numbers(Instruction.RESPOND.with(SIGNATURE, part.typeId()), widths.eHat(), widths.vHat());
      SortedMap<Integer, BigInteger> hidden = new TreeMap<>(Map.of(0, sHat));
      for (AttributeRef field : part.fields()) {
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

  private Pending<Optional<NonRevocationProof>> unrevoked(CredentialClause part)
      throws IOException {
    BigInteger nu = History.of(part.issuer()).latest();
    List<BigInteger> first =
        commit(CompoundStatement.unrevoked(part, nu, 0), widths.n(), widths.n());
    List<BigInteger> second =
        commit(CompoundStatement.unrevoked(part, nu, 1), widths.n(), widths.n());
    BigInteger t1 = commit(CompoundStatement.unrevoked(part, nu, 2), widths.n()).get(0);
    BigInteger cr = first.get(0);
    BigInteger cu = second.get(0);
    contributions.addAll(
        new NonRevocationProof.Commitments(t1, second.get(1), first.get(1))
            .contributions(PublicKey.of(part.issuer()), cr, cu, nu));

    return (c, sHat) -> {
      byte[] id = part.typeId();
      List<BigInteger> r =
          respond(WITNESS, Octets.join(id, new byte[] {0}), Secret.BLINDING, Secret.BLINDING);
      List<BigInteger> products =
          respond(WITNESS, Octets.join(id, new byte[] {1}), Secret.PRODUCT, Secret.PRODUCT);
      return Optional.of(
          new NonRevocationProof(nu, cr, cu, r.get(0), r.get(1), products.get(0), products.get(1)));
    };
  }

  private void condition(ConditionClause condition) throws IOException {
    CompoundStatement statement = CompoundStatement.condition(condition);
    try {
      if (condition instanceof ConditionClause.Bound) {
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

  private Pending<InequalityProof> inequality(CompoundStatement statement) throws IOException {
    BigInteger commitment = commit(statement, widths.n()).get(0);
    return (c, sHat) -> {
      List<BigInteger> gap = respond(GAP, statement.data(), Secret.D, Secret.R, Secret.T);
      BigInteger uHat = respond(GAP_BLINDING, statement.data(), Secret.BLINDING).get(0);
      return new InequalityProof(commitment, gap.get(0), gap.get(1), gap.get(2), uHat);
    };
  }

  private Pending<EncryptionProof> inspection(InspectionClause inspection) throws IOException {
    for (CompoundStatement element : CompoundStatement.inspectorKey(inspection)) {
      commit(element);
    }
    CompoundStatement statement = CompoundStatement.inspection(inspection);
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

  private List<BigInteger> commit(CompoundStatement statement, int... replyWidths)
      throws IOException {
    return numbers(command(statement), replyWidths);
  }

  private List<BigInteger> respond(int p2, byte[] data, Secret... secrets) throws IOException {
    IdemixParameters sizes = IdemixParameters.of(scheme);
    return numbers(
        Instruction.RESPOND.with(p2, data),
        Stream.of(secrets).mapToInt(secret -> secret.width(sizes)).toArray());
  }

  private List<BigInteger> numbers(WireCommand command, int... replyWidths) throws IOException {
    FieldReader in = session.read(command, SUBJECT);
    List<BigInteger> numbers = new ArrayList<>();
    for (int width : replyWidths) {
      numbers.add(in.number(width));
    }
    in.end();
    return numbers;
  }

  /** COMMIT, for a statement. */
  public static WireCommand command(CompoundStatement statement) {
    return Instruction.COMMIT.with(statement.code(), statement.data());
  }
}
