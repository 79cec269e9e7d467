package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Signer;
import org.veilcard.credentials.idemix.IdemixMessages.Committed;
import org.veilcard.credentials.idemix.IdemixMessages.Opening;
import org.veilcard.credentials.idemix.IdemixMessages.Signed;
import org.veilcard.credentials.spi.Octets;

/** Answers the two messages of an Idemix issuance. */
final class IdemixIssuer implements Signer {
  private final IssuanceTerms terms;
  private final CredentialSigner signer;
  private final Optional<Ledger> ledger;
  private final Deque<String> steps =
      new ArrayDeque<>(List.of(IdemixMessages.BEGIN, IdemixMessages.SIGN));
  private Optional<Findings> shown = Optional.empty();

  /** A revocable type has a ledger, which holds the handle that is the terms' last value. */
  IdemixIssuer(IssuanceTerms terms, CredentialSigner signer, Optional<Ledger> ledger) {
    this.terms = terms;
    this.signer = signer;
    this.ledger = ledger;
  }

  @Override
  public Optional<String> nextStep() {
    return Optional.ofNullable(steps.peek());
  }

  @Override
  public JsonNode answer(JsonNode body) {
    if (steps.remove().equals(IdemixMessages.BEGIN)) {
      return new Opening(signer.context(), signer.nonce()).toJson();
    }
    IssuerSignature signature =
        sign(
            RefusedException.ifMalformed(
                "commitment", () -> Committed.fromJson(terms.issuer().scheme(), body)));
    BigInteger last = Octets.number(terms.values().get(terms.values().size() - 1));
    return new Signed(signature, ledger.map(handles -> handles.witness(last))).toJson();
  }

  @Override
  public Optional<Findings> shown() {
    return shown;
  }

  private IssuerSignature sign(Committed message) {
    if (terms.request().isEmpty()) {
      return signer.sign(message.commitment());
    }
    CompoundProof showing =
        message
            .showing()
            .orElseThrow(
                () -> new RefusedException("The holder did not show what the offer asks for"));
    LinkedIssuance.Signed signed =
        new LinkedIssuance(terms, signer).sign(showing, message.commitment());
    shown = Optional.of(signed.findings());
    return signed.signature();
  }
}
