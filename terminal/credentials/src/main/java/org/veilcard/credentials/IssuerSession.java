package org.veilcard.credentials;

import java.io.IOException;
import java.util.Optional;

/**
 * The issuer's side of one issuance. Send the holder its {@link #terms}, pass each message that
 * comes back to {@link #answer}, and close it at the end. The first refusal ends it too.
 */
public final class IssuerSession implements IssuerLink, AutoCloseable {
  private final IssuanceTerms terms;
  private final Signer signer;
  private final Optional<String> reference;
  private boolean closed;

  IssuerSession(IssuanceTerms terms, Signer signer, Optional<String> reference) {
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
      return new IssuanceMessage(expected, signer.answer(message.body()));
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Returns what the holder has proved, once it has, if the offer builds on a showing. */
  public synchronized Optional<Disclosure> shown() {
    return signer.shown().map(findings -> Disclosure.of(new Request(terms.basis()), findings));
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
