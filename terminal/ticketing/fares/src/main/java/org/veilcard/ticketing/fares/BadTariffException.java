package org.veilcard.ticketing.fares;

import java.util.List;

/** A tariff's files have errors. The message gives the first. */
public final class BadTariffException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String[] errors;

  BadTariffException(List<String> errors) {
    super(errors.get(0));
    this.errors = errors.toArray(String[]::new);
  }

  /** Each names its file, and its line if it has one. */
  public List<String> errors() {
    return List.of(errors);
  }
}
