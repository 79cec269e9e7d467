package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.VerifyingKey;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Part;

/** Gives {@link Internals} the package-private members of the public classes. */
final class InternalsBridge implements Internals.Bridge {
  @Override
  public Definition definition(PublicIssuer issuer) {
    return issuer.definition();
  }

  @Override
  public VerifyingKey verifyingKey(PublicIssuer issuer) {
    return issuer.key();
  }

  @Override
  public SigningKey signingKey(Issuer issuer) {
    return issuer.key();
  }

  @Override
  public Clauses clauses(Request request) {
    return request.clauses();
  }

  @Override
  public Part onlyPart(Request request) {
    return request.onlyPart();
  }

  @Override
  public Proof proof(Request request, byte[] nonce, JsonNode part) {
    return new Proof(request.issuer().scheme(), request.context(), nonce.clone(), List.of(part));
  }
}
