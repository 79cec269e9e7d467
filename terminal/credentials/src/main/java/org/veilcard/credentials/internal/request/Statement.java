package org.veilcard.credentials.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.idemix.Parameters;
import org.veilcard.credentials.internal.revocation.History;

/**
 * P2 and the data of one COMMIT in docs/protocol-compound.md. A terminal sends it, and card and
 * verifier both absorb it.
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of wire bytes; nothing compares two.
public record Statement(int code, byte[] data) {
  public static final int BEGIN = 0;
  public static final int CREDENTIAL = 1;
  public static final int EQUAL = 2;
  public static final int CONSTANT = 3;
  public static final int PSEUDONYM = 4;
  public static final int ISSUANCE = 5;
  public static final int INEQUALITY = 6;
  public static final int UNREVOKED = 7;
  public static final int INSPECTION = 8;

  public static Statement of(int code, byte[]... fields) {
    return new Statement(code, Bytes.join(fields));
  }

  public static Statement begin(Scheme scheme, byte[] context, byte[] nonce) {
    return of(BEGIN, new byte[] {(byte) scheme.code()}, context, nonce);
  }

  public static Statement credential(Part part) {
    return of(CREDENTIAL, part.typeId(), Bytes.fixed(BigInteger.valueOf(part.mask()), Short.BYTES));
  }

  public static Statement pseudonym(String scope) {
    return of(PSEUDONYM, scope.getBytes(UTF_8));
  }

  /** One of the three pieces of a proof that a handle is in the accumulator nu. */
  public static Statement unrevoked(Part part, BigInteger nu, int piece) {
    byte[] hash = History.hash(nu, Parameters.of(part.issuer().scheme()).modulusBits());
    return of(UNREVOKED, part.typeId(), hash, new byte[] {(byte) piece});
  }

  /** Returns P2 ‖ data. */
  public byte[] bytes() {
    return Bytes.join(new byte[] {(byte) code}, data);
  }
}
