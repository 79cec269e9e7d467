package org.veilcard.credentials;

/** A sale has had a signature for each token, and its {@link IssuerSession#SPARE_SIGNATURES}. */
public final class SaleUsedUpException extends RefusedException {
  private static final long serialVersionUID = 1;

  SaleUsedUpException(int spare) {
    super(
        "This sale has had all its signatures, and %d spare ones. The card is broken, or was pulled away too often; anything more is a new sale"
            .formatted(spare));
  }
}
