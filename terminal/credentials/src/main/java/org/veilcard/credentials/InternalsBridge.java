package org.veilcard.credentials;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.SortedSet;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.VerifyingKey;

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
  public SortedSet<Integer> disclosed(Request request) {
    return request.indices();
  }

  @Override
  public Proof proof(Request request, byte[] nonce, JsonNode part) {
    return new Proof(request.issuer().scheme(), request.context(), nonce.clone(), List.of(part));
  }
}
