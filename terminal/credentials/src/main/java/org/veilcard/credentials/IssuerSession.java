package org.veilcard.credentials;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.spi.SaleCounter;

/**
 * The issuer's side of one issuance. Send the holder its {@link #terms}, pass each message that
 * comes back to {@link #answer}, and close it at the end. The first refusal ends it too.
 */
public final class IssuerSession implements IssuerLink, AutoCloseable {
  /**
   * A card that is pulled away can lose the token that was just signed, and a broken one can
   * pretend that it did. So a sale may cost this many signatures more than it has tokens, and no
   * more.
   */
  public static final int SPARE_SIGNATURES = 3;

  private final SaleCounter sales;
  private final IssuanceTerms terms;
  private final Signer signer;
  private final Optional<String> reference;
  private boolean closed;

  IssuerSession(IssuanceTerms terms, Signer signer, Optional<String> reference, SaleCounter sales) {
    this.sales = sales;
    this.terms = terms;
    this.signer = signer;
    this.reference = reference;
  }

  /** Returns the first message. */
  public IssuanceTerms terms() {
    return terms;
  }

  /**
   * Answers the holder's next message.
   *
   * @throws RefusedException if it is out of turn or malformed, or its proof is not valid
   */
  @Override
  public synchronized IssuanceMessage answer(IssuanceMessage message) throws IOException {
    try {
      String expected =
          signer
              .nextStep()
              .filter(step -> !closed)
              .orElseThrow(() -> new RefusedException("This issuance has ended"));
      if (!expected.equals(message.step())) {
        throw new RefusedException(
            "The issuer expects the step '%s', not %s"
                .formatted(expected, Choices.quote(message.step())));
      }
      boolean signs = signer.signsATokenNext();
      IssuanceMessage answer = new IssuanceMessage(expected, signer.answer(message.body()));
      // Counted once it exists and before it leaves, so that a round that ran out of time is free.
      if (signs) {
        countSignature();
      }
      return answer;
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private void countSignature() throws IOException {
    byte[] batch = ByteBuffer.allocate(Long.BYTES).putLong(terms.batch()).array();
    String sale =
        HexFormat.of().formatHex(Octets.sha256(terms.issuer().definition().typeId(), batch));
    if (sales.count(sale) > terms.tokens() + SPARE_SIGNATURES) {
      throw new SaleUsedUpException(SPARE_SIGNATURES);
    }
  }

  /** Returns what the holder has proved, once it has, if the offer builds on a showing. */
  public synchronized Optional<Disclosure> shown() {
    return signer.shown().map(findings -> Disclosure.of(new Request(terms.basis()), findings));
  }

  /** Tells whether the issuer has answered the last message of the whole batch. */
  public synchronized boolean isComplete() {
    return signer.nextStep().isEmpty();
  }

  /** Returns the name by which a revocable credential can be revoked. */
  public Optional<String> reference() {
    return reference;
  }

  /** Ends the issuance, so that others under the key need not wait for it. */
  @Override
  public synchronized void close() {
    closed = true;
    signer.close();
  }
}
