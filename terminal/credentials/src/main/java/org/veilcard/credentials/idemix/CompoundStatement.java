package org.veilcard.credentials.idemix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.ConditionClause;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.InspectionClause;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.spi.Octets;

/**
 * P2 and the data of one COMMIT in docs/protocol-compound.md. A terminal sends it, and card and
 * verifier both absorb it.
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of wire bytes; nothing compares two.
public record CompoundStatement(int code, byte[] data) {
  public static final int BEGIN = 0;
  public static final int CREDENTIAL = 1;
  public static final int EQUAL = 2;
  public static final int CONSTANT = 3;
  public static final int PSEUDONYM = 4;
  public static final int ISSUANCE = 5;
  public static final int INEQUALITY = 6;
  public static final int UNREVOKED = 7;
  public static final int INSPECTION = 8;

  public static CompoundStatement of(int code, byte[]... fields) {
    return new CompoundStatement(code, Octets.join(fields));
  }

  public static CompoundStatement begin(Scheme scheme, byte[] context, byte[] nonce) {
    return of(BEGIN, new byte[] {(byte) scheme.code()}, context, nonce);
  }

  public static CompoundStatement credential(CredentialClause part) {
    return of(
        CREDENTIAL, part.typeId(), Octets.fixed(BigInteger.valueOf(part.mask()), Short.BYTES));
  }

  public static CompoundStatement condition(ConditionClause condition) {
    return of(condition.code(), condition.data());
  }

  /** The statements that bring an inspector's key to a card, ahead of {@link #inspection}. */
  public static List<CompoundStatement> inspectorKey(InspectionClause inspection) {
    return inspection.key().elements().stream().map(each -> of(INSPECTION, each)).toList();
  }

  public static CompoundStatement inspection(InspectionClause inspection) {
    return of(INSPECTION, inspection.data());
  }

  public static CompoundStatement pseudonym(String scope) {
    return of(PSEUDONYM, scope.getBytes(UTF_8));
  }

  /** One of the three pieces of a proof that a handle is in the accumulator nu. */
  public static CompoundStatement unrevoked(CredentialClause part, BigInteger nu, int piece) {
    byte[] hash = History.hash(nu, IdemixParameters.of(part.issuer().scheme()).modulusBits());
    return of(UNREVOKED, part.typeId(), hash, new byte[] {(byte) piece});
  }

  /** Returns P2 ‖ data. */
  public byte[] bytes() {
    return Octets.join(new byte[] {(byte) code}, data);
  }
}
