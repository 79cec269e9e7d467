package org.veilcard.server.wallet;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.veilcard.credentials.BadInputException;

/**
 * A card as a wallet for OpenID4VCI and OpenID4VP. The PIN goes to the card and nowhere else.
 * Methods throw {@link RefusedException} if any party refuses, and {@link IOException} if the card
 * or the connection is lost; the message then says how to go on.
 */
public final class CardWallet {
  /** How many SD-JWTs to ask for. Each is shown once. */
  public static final int DEFAULT_TOKENS = 10;

  private final WebClient web;

  /**
   * What a verifier was told.
   *
   * @param next where it would like the holder's browser to go
   */
  public record Presented(String verifier, List<String> told, Optional<String> next) {}

  /** Trusts the certificate authorities that Java does. */
  public CardWallet() {
    web = new WebClient(Optional.empty());
  }

  /** Trusts only what this context does. */
  public CardWallet(SSLContext trust) {
    web = new WebClient(Optional.of(trust));
  }

  /**
   * Takes an offer, and returns how many credentials or tokens of each type the card has stored.
   *
   * @param tokens how many to ask for, where the wallet chooses
   */
  public Map<String, Integer> accept(String link, WalletUser user, int tokens) throws IOException {
    if (tokens < 1) {
      throw new BadInputException("Ask for at least 1 token");
    }
    return new Acceptance(new RemoteIssuer(web, link), user, tokens).run();
  }

  /** Answers a request. */
  public Presented present(String link, WalletUser user) throws IOException {
    return new Presenting(new RemoteVerifier(web, link), user).run();
  }

  /** Returns the bytes of all bodies and messages that this wallet has sent and received. */
  public long payloadBytes() {
    return web.bytes();
  }
}
